title: {en: return or exchange an item, ko: 반품 또는 교환}
description: Starts the return or exchange of a delivered order.
use_when: The customer wants to send back or exchange something that they received.
not_when: The order has not shipped (use cancel_order), or they only want money back (billing).
access: own
parameters:
  order_id:
    description: The order's number
    example: ORD-10293
    from: list_orders
    ask: {en: "Which order would you like to return?", ko: "어떤 주문을 반품하시겠어요?"}
  reason: {description: Why it is coming back, from: message, required: false}
action:
  resource: order_id
  preview: |
    SELECT id, items, status, delivered_on, (SELECT COUNT(*) FROM returns WHERE order_id = orders.id) AS return_count
    FROM orders WHERE id = :order_id AND customer_id = :user_id
  refuse:
    - if: status == 'cancelled'
      say:
        en: "{{ id }} was cancelled, so its payment already goes back to you in full."
        ko: "{{ id }} 주문은 취소되어 결제 금액 전액을 돌려드려요."
    - if: status != 'delivered' or not delivered_on
      say:
        en: >
          {{ id }} is still {{ status | word(states) }}, and can be returned once it is delivered.
          {% if status == 'processing' %}You can cancel it instead.{% endif %}
        ko: >
          {{ id }} 주문은 아직 {{ status | word(states) }}이에요. 반품은 배송 완료 후에 가능해요.
          {% if status == 'processing' %}대신 주문을 취소하실 수 있어요.{% endif %}
    - if: delivered_on | days_ago > return_days
      say:
        en: "{{ id }} was delivered on {{ delivered_on | date }}, and returns are possible within {{ return_days }} days of delivery."
        ko: "{{ id }} 주문은 {{ delivered_on | date }}에 배송되었어요. 반품은 배송 완료 후 {{ return_days }}일 이내에만 가능해요."
    - if: return_count > 0
      say: {en: "A return is already open for {{ id }}.", ko: "{{ id }} 주문은 이미 반품이 접수되었어요."}
  captions:
    order_id: {en: Order, ko: 주문}
    id: {en: Order, ko: 주문}
    items: {en: Items, ko: 상품}
    status: {en: Status, ko: 상태}
    delivered_on: {en: Delivered on, ko: 배송 완료일}
    return_count: {en: Earlier returns, ko: 이전 반품 수}
  summary: {en: "Start a return for {{ id }} ({{ items }})", ko: "{{ id }} 반품 접수 ({{ items }})"}
sql: |
  INSERT INTO returns (order_id, reason)
  SELECT id, :reason FROM orders WHERE id = :order_id AND status = 'delivered'
reply:
  en: Your return for {{ id }} ({{ items }}) is open.
  ko: "{{ id }} 주문({{ items }})의 반품이 접수되었어요."
empty:
  en: I couldn't find order {{ order_id }} on your account.
  ko: 고객님의 주문 중에서 {{ order_id }} 주문을 찾지 못했어요.
