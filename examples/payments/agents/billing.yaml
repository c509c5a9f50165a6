title: payments and refunds
description: The customer's payments, and refunds of them.
tools: [list_payments, refund_payment]
