title: {en: check a charge or a refund, ko: 결제·환불 내역 확인}
description: Gives what was charged for an order, and what has been refunded.
use_when: The customer asks about or questions a charge or an invoice, or asks how a refund stands.
not_when: They ask for money back now (use issue_refund), or want the invoice sent (use email_invoice).
access: own
parameters:
  order_id:
    description: The order's number
    example: ORD-10293
    from: list_orders
    ask: {en: "Which order is this about?", ko: "어떤 주문에 대한 문의인가요?"}
sql: |
  SELECT id, items, status, total_minor, currency, placed_on,
         (SELECT COALESCE(SUM(amount_minor), 0) FROM refunds WHERE order_id = orders.id) AS refunded_minor,
         (SELECT MAX(created_on) FROM refunds WHERE order_id = orders.id) AS refunded_on
  FROM orders WHERE id = :order_id AND customer_id = :user_id
reply:
  en: >
    We have one charge of {{ total_minor | major | money }} for {{ id }} ({{ items }}), on {{ placed_on | date }}.
    {% if status == 'cancelled' %}The order was cancelled, so all of it goes back to you.
    {% elif refunded_minor %}{{ refunded_minor | major | money }} has been refunded, most recently on {{ refunded_on | date }}.
    {% else %}No refund has been paid on it.{% endif %}
  ko: >
    {{ id }} 주문({{ items }})은 {{ placed_on | date }}에 {{ total_minor | major | money }} 한 건이 결제되었어요.
    {% if status == 'cancelled' %}주문이 취소되어 전액을 돌려드려요.
    {% elif refunded_minor %}환불된 금액은 {{ refunded_minor | major | money }}이고, 마지막 환불일은 {{ refunded_on | date }}이에요.
    {% else %}지급된 환불은 없어요.{% endif %}
empty:
  en: I couldn't find order {{ order_id }} on your account.
  ko: 고객님의 주문 중에서 {{ order_id }} 주문을 찾지 못했어요.
