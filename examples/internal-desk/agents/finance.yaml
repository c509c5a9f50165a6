title: finance
description: Budgets, expense claims, supplier invoices and purchase orders.
access: [finance, manager]
remote:
  url: ${FINANCE_AGENT_URL}
  model: finance
  as_user: {audience: finance, secret: "${FINANCE_AGENT_SECRET}"}
examples:                    # model-written
  - How much of my team's budget is left this quarter?
  - has the supplier's invoice been paid
  - which expense claims are waiting for my approval
  - I need to raise a purchase order
  - what did marketing spend last month
  - which cost centre do I book this to
  - when does the month-end close start
  - what's the revenue forecast for Q3
  - a vendor says their payment is overdue
  - what is the limit for travel expenses
  - are we over budget on contractors
  - get me a corporate card for a new hire
