title: {en: get a refund, ko: 환불}
description: Refunds all or part of a delivered order.
use_when: The customer clearly asks for their money back.
not_when: They ask how an earlier refund stands (use get_charges), or the order has not shipped (it can be cancelled).
access: own
parameters:
  order_id:
    description: The order's number
    example: ORD-10293
    from: list_orders
    ask: {en: "Which order would you like refunded?", ko: "어떤 주문을 환불해 드릴까요?"}
  amount:
    type: money
    required: false
    description: How much, in the order's currency, if the customer names a part. Leave it out to refund all that is left
    ask: {en: "How much should I refund?", ko: "얼마를 환불해 드릴까요?"}
action:
  resource: order_id
  preview: |
    SELECT id, items, status, total_minor, currency, delivered_on,
           (SELECT COALESCE(SUM(amount_minor), 0) FROM refunds WHERE order_id = orders.id) AS refunded_minor
    FROM orders WHERE id = :order_id AND customer_id = :user_id
  let:
    left_minor: (total_minor - refunded_minor) | int
    refund_minor: amount | minor if amount else left_minor
  refuse:
    - if: status == 'cancelled'
      say:
        en: "{{ id }} was cancelled, so its payment already goes back to you in full."
        ko: "{{ id }} 주문은 취소되어 결제 금액 전액을 돌려드려요."
    - if: status != 'delivered' or not delivered_on
      say:
        en: >
          {{ id }} is still {{ status | word(states) }}, and can be refunded once it is delivered.
          {% if status == 'processing' %}You can cancel it instead.{% endif %}
        ko: >
          {{ id }} 주문은 아직 {{ status | word(states) }}이에요. 환불은 배송 완료 후에 가능해요.
          {% if status == 'processing' %}대신 주문을 취소하실 수 있어요.{% endif %}
    - if: delivered_on | days_ago > return_days
      say:
        en: "{{ id }} was delivered on {{ delivered_on | date }}, and refunds are possible within {{ return_days }} days of delivery."
        ko: "{{ id }} 주문은 {{ delivered_on | date }}에 배송되었어요. 환불은 배송 완료 후 {{ return_days }}일 이내에만 가능해요."
    - if: left_minor <= 0
      say: {en: "{{ id }} has already been refunded in full.", ko: "{{ id }} 주문은 이미 전액 환불되었어요."}
    - if: refund_minor > left_minor
      say:
        en: I can refund at most {{ left_minor | major | money }} for {{ id }}.
        ko: "{{ id }} 주문은 최대 {{ left_minor | major | money }}까지 환불할 수 있어요."
  admin_if: (refunded_minor + refund_minor) | major > approval_above.get(currency, 0)
  why_staff:
    en: >
      This brings the order's refunds to {{ (refunded_minor + refund_minor) | major | money }}.
      Staff approve anything over {{ approval_above.get(currency, 0) | money }}.
    ko: >
      이 주문의 환불 합계가 {{ (refunded_minor + refund_minor) | major | money }}이 돼요.
      {{ approval_above.get(currency, 0) | money }}을 넘으면 담당자가 승인해요.
  amount: refund_minor | major
  captions:
    order_id: {en: Order, ko: 주문}
    amount: {en: Amount asked for, ko: 요청 금액}
    id: {en: Order, ko: 주문}
    items: {en: Items, ko: 상품}
    status: {en: Status, ko: 상태}
    delivered_on: {en: Delivered on, ko: 배송 완료일}
    total_minor: {en: Order total, ko: 주문 금액}
    refunded_minor: {en: Refunded so far, ko: 이미 환불된 금액}
    currency: {en: Currency, ko: 통화}
  summary:
    en: Refund {{ refund_minor | major | money }} for {{ id }} ({{ items }}) to the original payment method
    ko: "{{ id }} ({{ items }}) {{ refund_minor | major | money }} 원래 결제 수단으로 환불"
sql: |
  INSERT INTO refunds (order_id, amount_minor)
  SELECT id, :refund_minor FROM orders
  WHERE id = :order_id AND status = 'delivered'
    AND (SELECT COALESCE(SUM(amount_minor), 0) FROM refunds WHERE order_id = orders.id) + :refund_minor <= total_minor
reply:
  en: I've refunded {{ refund_minor | major | money }} for {{ id }} to your original payment method.
  ko: "{{ id }} 주문의 {{ refund_minor | major | money }}을 원래 결제 수단으로 환불했어요."
empty:
  en: I couldn't find order {{ order_id }} on your account.
  ko: 고객님의 주문 중에서 {{ order_id }} 주문을 찾지 못했어요.
