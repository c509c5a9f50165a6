description: Refunds through a provider that honours idempotency keys.
access: own
parameters:
  purchase_id: {description: The purchase's number, example: PUR-1001}
  amount: {type: money, description: How much}
examples: [Refund $7 of PUR-3003, Refund $5.00 of PUR-1001 to my card, I want $12 back for PUR-2002 to my card]
action:
  resource: purchase_id
  preview: |
    SELECT id, paid_minor,
           (SELECT COALESCE(SUM(amount_minor), 0) FROM refunds WHERE purchase_id = purchases.id) AS refunded_minor
    FROM purchases WHERE id = :purchase_id AND user_id = :user_id
  let: {amount_minor: amount | minor}
  refuse:
    - {if: refunded_minor + amount_minor > paid_minor, say: That is more than is left of the purchase.}
  admin_if: (refunded_minor + amount_minor) | major > staff_above
  amount: amount
  summary: Refund {{ amount | money }} of {{ id }}
  idempotent_for_seconds: 86400
  failed_if: result.status == 'failed'
  pending_if: result.status == 'pending'
  settle: {tool: get_refund, with: {reference: "{{ result.reference }}"}}
  then: INSERT INTO refunds VALUES (:action_id, :purchase_id, :amount_minor, :result_reference)
http:
  method: POST
  url: ${PAYMENTS_URL}/keyed
  json: {purchase: "{{ id }}", amount_minor: "{{ amount_minor }}"}
  as_user: {audience: payments, secret: "${PAYMENTS_SECRET}"}
reply: Refunded {{ amount | money }}, reference {{ result.reference }}.
