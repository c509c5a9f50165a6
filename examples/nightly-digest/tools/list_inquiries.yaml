description: Lists the inquiries that came in between two times.
access: [reports]
parameters:
  since: {type: datetime}
  until: {type: datetime}
max_rows: 5000
sql: >
  SELECT body FROM inquiries
  WHERE datetime(received_at) >= datetime(:since) AND datetime(received_at) < datetime(:until)
  ORDER BY received_at
