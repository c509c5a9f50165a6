title: {en: e-mail an invoice or receipt, ko: 영수증 이메일 발송}
description: E-mails an order's invoice to the address on the customer's account.
use_when: The customer wants an invoice or a receipt sent to them.
not_when: They only ask what they were charged (use get_charges), or want it sent to another address.
access: own
parameters:
  order_id:
    description: The order's number
    example: ORD-10293
    from: list_orders
    ask: {en: "Which order's invoice would you like?", ko: "어떤 주문의 영수증을 보내 드릴까요?"}
action:
  preview: |
    SELECT o.id, o.items, o.total_minor, o.currency, o.placed_on, c.email
    FROM orders o JOIN customers c ON c.id = o.customer_id
    WHERE o.id = :order_id AND o.customer_id = :user_id
  captions:
    order_id: {en: Order, ko: 주문}
    id: {en: Order, ko: 주문}
    items: {en: Items, ko: 상품}
    placed_on: {en: Ordered on, ko: 주문일}
    total_minor: {en: Order total, ko: 주문 금액}
    currency: {en: Currency, ko: 통화}
    email: {en: Sent to, ko: 받는 주소}
  summary: {en: "E-mail the invoice for {{ id }} to {{ email }}", ko: "{{ id }} 영수증을 {{ email }} 주소로 발송"}
email:
  to: "{{ email }}"
  subject: {en: "Your invoice for {{ id }}", ko: "{{ id }} 주문 영수증"}
  body:
    en: |
      Invoice for order {{ id }}

      Date: {{ placed_on | date }}
      Items: {{ items }}
      Total: {{ total_minor | major | money }}
    ko: |
      {{ id }} 주문 영수증

      주문일: {{ placed_on | date }}
      상품: {{ items }}
      합계: {{ total_minor | major | money }}
reply:
  en: I've sent the invoice for {{ id }} to {{ email }}.
  ko: "{{ id }} 주문의 영수증을 {{ email }} 주소로 보내 드렸어요."
empty:
  en: I couldn't find order {{ order_id }} on your account.
  ko: 고객님의 주문 중에서 {{ order_id }} 주문을 찾지 못했어요.
