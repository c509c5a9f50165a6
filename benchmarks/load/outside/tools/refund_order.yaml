description: Refunds an order.
access: own
parameters:
  order: {description: The order's number, example: ORD-1234, pattern: 'ORD-\d+'}
action: {resource: order, summary: "Refund {{ order }}"}
http:
  method: POST
  url: ${PROVIDER_URL}/refunds
  form: {order: "{{ order }}", metadata: {customer: "{{ user_id }}"}}
examples: [refund ORD-1234, please refund order ORD-2001, I want my money back for ORD-77, ORD-1234 환불해 주세요, ORD-2001 주문 환불, ORD-77 환불 부탁해요]
