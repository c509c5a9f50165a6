title: HR
description: Leave, payslips, benefits, working hours and hiring.
access: own                  # everyone who is signed in
remote:
  url: ${HR_AGENT_URL}
  model: hr
  as_user: {audience: hr, secret: "${HR_AGENT_SECRET}"}
examples:                    # model-written
  - How many vacation days do I have left?
  - I want to take next Friday off
  - what is the parental leave policy
  - I'm sick today, who do I tell
  - where can I find my payslip
  - When is payday this month?
  - how do I add my partner to the health insurance
  - can I work from home two days a week
  - how much does the company put into my pension
  - I need a letter confirming my employment
  - when is my performance review
  - how do I refer a friend for an open role
  - can unused holiday be carried over to next year
  - my overtime is missing from my salary
