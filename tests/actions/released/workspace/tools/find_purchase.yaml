description: Finds a purchase.
access: own
parameters:
  purchase_id: {description: The purchase's number, example: PUR-1001}
sql: SELECT id, paid_minor FROM purchases WHERE id = :purchase_id AND user_id = :user_id
