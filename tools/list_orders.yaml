title: {en: see your orders, ko: 주문 내역 보기}
description: Lists the customer's orders, newest first, with items, state and total.
use_when: The customer asks which orders they have, or means an order without giving its number.
not_when: The order's number is already known.
access: own
sql: |
  SELECT id, items, status, total_minor, currency, placed_on, tracking_number
  FROM orders WHERE customer_id = :user_id ORDER BY placed_on DESC, id DESC
max_rows: 20
choices:
  value: id
  match: [items, tracking_number]
  label: "{{ id }}: {{ items }} ({{ status | word(states) }})"
reply:
  en: |
    Here are your orders, newest first:
    {% for o in rows %}
    {{ loop.index }}. {{ o.id }}: {{ o['items'] }}, {{ o.total_minor | major(o.currency) | money(o.currency) }} ({{ o.status | word(states) }})
    {% endfor %}
  ko: |
    주문 내역을 최근 순으로 알려 드릴게요.
    {% for o in rows %}
    {{ loop.index }}. {{ o.id }}: {{ o['items'] }}, {{ o.total_minor | major(o.currency) | money(o.currency) }} ({{ o.status | word(states) }})
    {% endfor %}
empty: {en: There are no orders on your account yet., ko: 아직 주문 내역이 없어요.}
