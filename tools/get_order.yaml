title: {en: see an order's details, ko: 주문 상세 보기}
description: Gives one order's items, total, state and delivery address.
use_when: The customer asks what is in an order, or how it stands in general.
not_when: They ask where the parcel is or when it comes (shipping), or about a charge (billing).
access: own
parameters:
  order_id:
    description: The order's number
    example: ORD-10293
    from: list_orders
    ask: {en: "Which order would you like to see?", ko: "어떤 주문을 확인해 드릴까요?"}
sql: |
  SELECT id, items, status, total_minor, currency, address, placed_on,
         (SELECT MIN(created_on) FROM returns WHERE order_id = orders.id) AS return_started_on
  FROM orders WHERE id = :order_id AND customer_id = :user_id
reply:
  en: >
    Order {{ id }} ({{ items }}, {{ total_minor | major | money }}) was placed on {{ placed_on | date }}
    and is {{ status | word(states) }}. Its delivery address is {{ address }}.
    {% if return_started_on %}A return was started on {{ return_started_on | date }}.{% endif %}
  ko: >
    {{ id }} 주문({{ items }}, {{ total_minor | major | money }})은 {{ placed_on | date }}에 접수되었고,
    현재 {{ status | word(states) }} 상태예요. 배송지: {{ address }}.
    {% if return_started_on %}{{ return_started_on | date }}에 반품이 접수되었어요.{% endif %}
empty:
  en: I couldn't find order {{ order_id }} on your account.
  ko: 고객님의 주문 중에서 {{ order_id }} 주문을 찾지 못했어요.
