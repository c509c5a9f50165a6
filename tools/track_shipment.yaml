title: {en: track a parcel, ko: 배송 조회}
description: Gives a parcel's state, carrier, tracking number and expected date.
use_when: The customer asks where an order is, when it comes, or why it is late.
not_when: They say that it is lost or arrived damaged (use report_delivery_problem), or ask about delivery times in general.
access: own
parameters:
  order_id:
    description: The order's number
    example: ORD-10293
    from: list_orders
    ask: {en: "Which order would you like to track?", ko: "어떤 주문의 배송을 조회할까요?"}
sql: |
  SELECT id, items, status, carrier, tracking_number, expected_on, delivered_on
  FROM orders WHERE id = :order_id AND customer_id = :user_id
reply:
  en: >
    {{ id }} ({{ items }})
    {% if status == 'cancelled' %}was cancelled, so nothing will be sent.
    {% elif status == 'processing' %}is being prepared and hasn't shipped yet.
    {% elif delivered_on %}was delivered on {{ delivered_on | date }}.
    {% else %}has shipped and is on its way.
    {% endif %}{% if expected_on and status in ('processing', 'shipped') %}It should arrive by {{ expected_on | date }}.
    {% endif %}{% if tracking_number %}The carrier is {{ carrier }}, and the tracking number is {{ tracking_number }}.{% endif %}
  ko: >
    {{ id }} 주문({{ items }})은
    {% if status == 'cancelled' %}취소되어 발송되지 않아요.
    {% elif status == 'processing' %}상품 준비 중이며 아직 발송 전이에요.
    {% elif delivered_on %}{{ delivered_on | date }}에 배송 완료되었어요.
    {% else %}배송 중이에요.
    {% endif %}{% if expected_on and status in ('processing', 'shipped') %}{{ expected_on | date }}까지 도착할 예정이에요.
    {% endif %}{% if tracking_number %}택배사는 {{ carrier }}, 운송장 번호는 {{ tracking_number }}입니다.{% endif %}
empty:
  en: I couldn't find order {{ order_id }} on your account.
  ko: 고객님의 주문 중에서 {{ order_id }} 주문을 찾지 못했어요.
