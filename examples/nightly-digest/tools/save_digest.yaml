description: Saves the digest of one day.
access: [reports]
parameters:
  day: {type: date}
  count: {type: integer}
  body: {max_length: 5000}
action:
  summary: Save the digest for {{ day | date }}
sql: INSERT INTO digests (day, inquiries, body) VALUES (:day, :count, :body)
