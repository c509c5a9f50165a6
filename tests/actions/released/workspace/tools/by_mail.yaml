description: Mails a receipt.
access: own
parameters:
  purchase_id: {description: The purchase's number, example: PUR-1001}
examples: [Mail the receipt of PUR-1001]
action: {preview: find_purchase, summary: "Mail the receipt of {{ id }}"}
email: {to: receipts@example.com, subject: "Receipt of {{ id }}", body: "Paid: {{ paid_minor }}"}
