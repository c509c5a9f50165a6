# No agent lists this. refund_payment follows a pending refund with it.
description: Looks a refund up at the payment provider.
access: [finance]
parameters:
  refund_id: The provider's id of the refund
http:
  url: ${PAYMENTS_URL}/v1/refunds/{{ refund_id }}
  headers: {Authorization: "Bearer ${PAYMENTS_KEY}"}
