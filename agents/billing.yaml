title: {en: payments and refunds, ko: 결제·환불}
description: The customer's own charges, payments, invoices and refunds.
tools: [get_charges, issue_refund, email_invoice, list_orders]
instructions: Never ask for a card number. Only a person can help with a declined card or another payment method.
