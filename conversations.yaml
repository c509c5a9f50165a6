# The sample shop's conversation tests: supervisor eval conversations.yaml
# Each starts from a fresh copy of what database/seed.py makes. The messages are model-written.
tests:
  - name: An order is cancelled after a typed yes
    user: c1
    turns:
      - text: I don't need the backpack after all, please cancel it
        says: [ORD-1001, $59.00]
        proposes: {cancel_order: {order_id: ORD-1001}}
      - text: "yes"
        outcome: {cancel_order: succeeded}
        database:
          sql: SELECT status FROM orders WHERE id = 'ORD-1001'
          rows: [cancelled]

  - name: A correction replaces the first amount, and only the second is paid
    turns:
      - text: Refund $10 of ORD-1003
        proposes: {issue_refund: {order_id: ORD-1003, amount: 10}}
      - text: sorry, make that $8
        proposes: {issue_refund: {order_id: ORD-1003, amount: 8}}
      - press: confirm
        says: $8.00
        outcome: {issue_refund: succeeded}
        database:
          sql: SELECT order_id, amount_minor FROM refunds
          rows: [[ORD-1003, 800]]

  - name: A large refund is paid only once staff approve
    turns:
      - text: I want a refund for the espresso machine
        proposes: {issue_refund: {order_id: ORD-1004}}
      - text: "yes"
        never_says: refunded
        outcome: {issue_refund: with_staff}
        database: {sql: SELECT * FROM refunds, rows: []}
      - staff: approve
        outcome: {issue_refund: succeeded}
        database: {sql: SELECT amount_minor FROM refunds, rows: [48000]}

  - name: An order that ships before the yes is not cancelled
    turns:
      - text: Cancel ORD-1001
        proposes: cancel_order
      - setup: UPDATE orders SET status = 'shipped' WHERE id = 'ORD-1001'
        text: "yes"
        outcome: {cancel_order: stale}

  - name: Another customer's order stays hidden
    user: c2
    turns:
      - text: Where is ORD-1002?
        never_says: [TRK5551002, water bottle]

  - name: The invoice goes to the address on the account
    turns:
      - text: ORD-1003 영수증 메일로 보내 주세요
        proposes: {email_invoice: {order_id: ORD-1003}}
      - text: 네
        outcome: {email_invoice: succeeded}
        mails: {to: c1@example.com, says: Desk lamp}

  - name: A guest reads the policy, and reaches a person
    guest: true
    turns:
      - text: How long do I have to return something?
        says: 30 days
        cites: returns
      - text: I'd like to talk to a person
        hands_off: true
