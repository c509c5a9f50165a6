title: get a refund
description: Refunds all or part of a payment, through the payment provider.
use_when: The customer clearly asks for their money back.
not_when: They only ask what they paid (use list_payments).
access: own
parameters:
  payment_id: {description: The payment's number, example: PAY-1234, from: list_payments}
  amount: {type: money, required: false, description: How much. Leave it out to refund all that is left}
action:
  resource: payment_id
  preview: |
    SELECT charge_id, product,
           paid_minor - (SELECT COALESCE(SUM(amount_minor), 0) FROM refunds WHERE payment_id = payments.id) AS left_minor
    FROM payments WHERE id = :payment_id AND user_id = :user_id
  let:
    refund_minor: amount | minor if amount else left_minor
  refuse:
    - if: left_minor <= 0
      say: "{{ payment_id }} has already been refunded in full."
    - if: refund_minor > left_minor
      say: I can refund at most {{ left_minor | major | money }}.
  admin_if: left_minor | major > 100
  summary: Refund {{ refund_minor | major | money }} of {{ payment_id }} ({{ product }})
  idempotent_for_seconds: 86400      # how long the provider remembers an Idempotency-Key
  failed_if: result.status in ['failed', 'canceled']
  pending_if: result.status in ['pending', 'requires_action']
  succeeded_if: result.status == 'succeeded'
  settle: {tool: get_refund, with: {refund_id: "{{ result.id }}"}}
  then: INSERT INTO refunds VALUES (:result_id, :payment_id, :refund_minor)
http:
  method: POST
  url: ${PAYMENTS_URL}/v1/refunds
  headers: {Authorization: "Bearer ${PAYMENTS_KEY}"}
  form: {charge: "{{ charge_id }}", amount: "{{ refund_minor }}"}
reply: I've refunded {{ refund_minor | major | money }}. The reference is {{ result.id }}.
empty: I couldn't find {{ payment_id }} on your account.
examples:                    # model-written
  - I want a refund
  - refund PAY-1234 please
  - can I get my money back for the ticket
  - please give me $5 back on my last payment
  - reverse that charge
  - refund 20 dollars of the subscription
