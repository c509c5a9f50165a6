description: Summarises one day's inquiries, and saves the summary.
access: [reports]
parameters:
  day: {type: date}
chain:
  - tool: list_inquiries
    with: {since: "{{ day }}T00:00", until: "{{ day | add_days(1) }}T00:00"}
    as: inquiries
  - prompt: |
      Summarise these inquiries for the head of support. Give one line for each topic, the most frequent first.
      {% for row in inquiries.rows %}
      - {{ row.body }}
      {% endfor %}
    as: digest
  - tool: save_digest
    with: {count: "{{ inquiries.rows | length }}", body: "{{ digest.text }}"}
