# Each night, summarise yesterday's inquiries and write the result to a table. See docs/jobs.md.
format: 1
name: Nightly digest
languages: [en]
timezone: Asia/Seoul
databases:
  main: {file: inquiries.db, seed: database/seed.sql}
jobs:
  digest:
    tool: make_digest
    schedule: "0 2 * * *"
    roles: [reports]
    with: {day: "{{ yesterday }}"}
    unattended: true
