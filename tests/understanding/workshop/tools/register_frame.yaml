description: Registers a bicycle's frame number.
access: own
parameters:
  frame: {description: The frame number, pattern: '.+/.+'}
  start: {description: When the alarm arms itself, required: false, pattern: '\d\d:\d\d'}
  visit: {type: datetime, required: false}
action: {preview: "SELECT :user_id AS member"}
sql: INSERT INTO jobs VALUES (:user_id)
examples: [register my frame, put my frame number on record, I want my bike registered, add a frame to the register]
