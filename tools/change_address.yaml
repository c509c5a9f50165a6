title: {en: change the delivery address, ko: 배송지 주소 변경}
description: Changes the delivery address of an order that has not shipped.
use_when: The customer wants an order sent to another address.
not_when: The order has shipped, or they want another delivery date or speed.
access: own
parameters:
  order_id:
    description: The order's number
    example: ORD-10293
    from: list_orders
    ask: {en: "Which order should go to another address?", ko: "어떤 주문의 배송지를 변경할까요?"}
  address:
    description: The whole new address, exactly as the customer wrote it
    pattern: '.*\d.*\s.*|.*\s.*\d.*'      # at least two words and a number
    max_length: 300
    ask: {en: "What is the full new address?", ko: "새 배송지 주소를 정확히 알려 주세요."}
action:
  resource: order_id
  preview: SELECT id, items, status, address AS old_address FROM orders WHERE id = :order_id AND customer_id = :user_id
  refuse:
    - if: status != 'processing'
      say:
        en: "{{ id }} is already {{ status | word(states) }}, so its address can't be changed."
        ko: "{{ id }} 주문은 이미 {{ status | word(states) }} 상태라 배송지를 변경할 수 없어요."
  captions:
    order_id: {en: Order, ko: 주문}
    address: {en: New address, ko: 새 주소}
    id: {en: Order, ko: 주문}
    items: {en: Items, ko: 상품}
    status: {en: Status, ko: 상태}
    old_address: {en: Present address, ko: 현재 주소}
  summary: {en: "Send {{ id }} ({{ items }}) to {{ address }}", ko: "{{ id }} ({{ items }}) 배송지 변경: {{ address }}"}
sql: UPDATE orders SET address = :address WHERE id = :order_id AND status = 'processing'
reply:
  en: "{{ id }} will now be sent to {{ address }}."
  ko: "{{ id }} 주문의 배송지를 변경했어요: {{ address }}"
empty:
  en: I couldn't find order {{ order_id }} on your account.
  ko: 고객님의 주문 중에서 {{ order_id }} 주문을 찾지 못했어요.
