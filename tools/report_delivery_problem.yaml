title: {en: report a lost or damaged parcel, ko: 분실·파손 신고}
description: Reports a parcel that never arrived, arrived damaged, or arrived with something missing.
use_when: The customer says that a shipped parcel is lost, damaged or incomplete.
not_when: They only ask where it is (use track_shipment), or want to return an undamaged item (orders).
access: own
parameters:
  order_id:
    description: The order's number
    example: ORD-10293
    from: list_orders
    ask: {en: "I'm sorry about that. Which order is it?", ko: "불편을 드려 죄송해요. 어떤 주문인가요?"}
  problem:
    description: What went wrong
    ask: {en: "What went wrong with the delivery?", ko: "배송에 어떤 문제가 있었나요?"}
    enum:
      lost: [It never arrived, 상품을 받지 못했어요, lost, stolen, never came, never received, never got, not received, not delivered,
             didn't receive, haven't received, parcel is missing, package is missing, 분실, 못 받, 못받, 안 왔, 안왔, 도난, 미수령]
      damaged: [It arrived damaged, 파손되어 도착했어요, damaged, broken, crushed, cracked, smashed, dented, leaking, soaked, torn,
                파손, 깨져, 깨졌, 깨진, 찌그러, 부서, 젖어, 터져]
      incomplete: [Something is missing from the box, 일부 상품이 빠져 있어요, incomplete, missing from, item is missing, missing item,
                   only got, only received, 누락, 빠져, 빠졌, 덜 왔]
action:
  resource: order_id
  preview: |
    SELECT id, items, status,
           (SELECT COUNT(*) FROM delivery_reports WHERE order_id = orders.id AND problem = :problem) AS report_count
    FROM orders WHERE id = :order_id AND customer_id = :user_id
  refuse:
    - if: status not in ('shipped', 'delivered')
      say:
        en: "{{ id }} is {{ status | word(states) }} and hasn't been sent, so there is no delivery to report."
        ko: "{{ id }} 주문은 {{ status | word(states) }} 상태로 발송되지 않아 신고할 수 없어요."
    - if: report_count > 0
      say: {en: "That is already reported for {{ id }}.", ko: "{{ id }} 주문은 이미 같은 내용으로 접수되었어요."}
  captions:
    order_id: {en: Order, ko: 주문}
    problem: {en: Problem, ko: 문제}
    id: {en: Order, ko: 주문}
    items: {en: Items, ko: 상품}
    status: {en: Status, ko: 상태}
    report_count: {en: Earlier reports, ko: 이전 신고 수}
  summary:
    en: Report {{ id }} ({{ items }}) as {{ problem | word(problems) }}
    ko: "{{ id }} ({{ items }}) {{ problem | word(problems) }} 신고"
sql: |
  INSERT INTO delivery_reports (order_id, problem)
  SELECT id, :problem FROM orders WHERE id = :order_id AND status IN ('shipped', 'delivered')
reply:
  en: I've reported {{ id }} as {{ problem | word(problems) }}. Our team will take it up with the carrier.
  ko: "{{ id }} 주문의 {{ problem | word(problems) }} 신고가 접수되었어요. 담당자가 택배사에 확인할게요."
empty:
  en: I couldn't find order {{ order_id }} on your account.
  ko: 고객님의 주문 중에서 {{ order_id }} 주문을 찾지 못했어요.
