# Model-written. docs/languages.md explains the keys.
action: 주문 취소
"yes":
  - "네"
  - "네 진행해 주세요"
  - "넵 맞아요"
"no":
  - "아니요"
  - "됐어요"
near_misses:
  - "네 근데 내일요"
  - "네?"
  - "맞나요"
  - "네 please"
detected:
  - "제 주문 어디 있어요?"
  - "안녕하세요"
  - "ORD-1001 취소해 주세요"
kept:
  - "ok"
  - "Night Owl"
  - "ORD-1001"
requests:
  - "주문 취소해 주세요"
negated:
  - "주문 취소하지 마세요"
