description: Gives the saved digest of the inquiries that came in on one day.
use_when: A member of staff asks what customers wrote about on a day.
not_when: They want the full text of one inquiry.
access: [reports]
parameters:
  day: {type: date, description: The day on which the inquiries came in}
sql: SELECT inquiries, body FROM digests WHERE day = :day
reply: "{{ inquiries }} inquiries came in on {{ day | date }}.\n{{ body }}"
empty: There is no digest for {{ day | date }}.
examples:
  - show me yesterday's digest
  - what did customers write about yesterday
  - give me the digest for 30 January 2030
  - what were the inquiries about on 3 March
  - I need the daily summary of inquiries
  - what were people complaining about yesterday
  - open the inquiry report for 12 May
  - how many inquiries came in yesterday
