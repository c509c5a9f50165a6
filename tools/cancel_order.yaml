title: {en: cancel an order, ko: 주문 취소}
description: Cancels a whole order that has not shipped.
use_when: The customer clearly asks to cancel.
not_when: The order has arrived (use start_return), or they only ask whether they could.
access: own
parameters:
  order_id:
    description: The order's number
    example: ORD-10293
    from: list_orders
    ask: {en: "Which order would you like to cancel?", ko: "어떤 주문을 취소할까요?"}
action:
  resource: order_id
  preview: SELECT id, items, status, total_minor, currency FROM orders WHERE id = :order_id AND customer_id = :user_id
  refuse:
    - if: status == 'cancelled'
      say: {en: "{{ id }} is already cancelled.", ko: "{{ id }} 주문은 이미 취소되었어요."}
    - if: status != 'processing'
      say:
        en: >
          {{ id }} is already {{ status | word(states) }}, so it can't be cancelled.
          You can return it within {{ return_days }} days of delivery.
        ko: >
          {{ id }} 주문은 이미 {{ status | word(states) }} 상태라 취소할 수 없어요.
          배송 완료 후 {{ return_days }}일 이내에 반품하실 수 있어요.
  captions:
    order_id: {en: Order, ko: 주문}
    id: {en: Order, ko: 주문}
    items: {en: Items, ko: 상품}
    status: {en: Status, ko: 상태}
    total_minor: {en: Order total, ko: 주문 금액}
    currency: {en: Currency, ko: 통화}
  summary:
    en: Cancel {{ id }} ({{ items }}, {{ total_minor | major | money }})
    ko: "{{ id }} 주문 취소 ({{ items }}, {{ total_minor | major | money }})"
sql: UPDATE orders SET status = 'cancelled' WHERE id = :order_id AND status = 'processing'
reply:
  en: "{{ id }} is cancelled. The {{ total_minor | major | money }} goes back to your original payment method."
  ko: "{{ id }} 주문이 취소되었어요. 결제 금액 {{ total_minor | major | money }}은 원래 결제 수단으로 돌려드려요."
empty:
  en: I couldn't find order {{ order_id }} on your account.
  ko: 고객님의 주문 중에서 {{ order_id }} 주문을 찾지 못했어요.
