title: {en: finance, ko: 재무}
description: Budgets, expense claims, supplier invoices and purchase orders.
access: [finance, manager]
remote:
  url: ${FINANCE_AGENT_URL}
  model: finance
  as_user: {audience: finance, secret: "${FINANCE_AGENT_SECRET}"}
examples:                    # model-written
  - How much of my team's budget is left this quarter?
  - has the supplier's invoice been paid
  - which expense claims are waiting for my approval
  - I need to raise a purchase order
  - what did marketing spend last month
  - which cost centre do I book this to
  - when does the month-end close start
  - what's the revenue forecast for Q3
  - a vendor says their payment is overdue
  - what is the limit for travel expenses
  - are we over budget on contractors
  - get me a corporate card for a new hire
  - 우리 팀 예산이 얼마나 남았나요
  - 거래처 대금 지급됐어요?
  - 출장비 정산은 어떻게 하나요
  - 구매 발주를 넣어야 해요
  - 지난달 마케팅 지출 알려줘
  - 법인카드 발급해 주세요
  - 이번 분기 결산 마감일이 언제예요
  - 승인 대기 중인 경비 청구 보여줘
  - 세금계산서 처리 부탁해요
  - 3분기 매출 전망 알려줘
