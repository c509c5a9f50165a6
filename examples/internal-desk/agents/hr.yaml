title: {en: HR, ko: 인사}
description: Leave, payslips, benefits, working hours and hiring.
access: own                  # everyone who is signed in
remote:
  url: ${HR_AGENT_URL}
  model: hr
  api: responses
  as_user: {audience: hr, secret: "${HR_AGENT_SECRET}"}
examples:                    # model-written
  - How many vacation days do I have left?
  - I want to take next Friday off
  - what is the parental leave policy
  - I'm sick today, who do I tell
  - where can I find my payslip
  - When is payday this month?
  - how do I add my partner to the health insurance
  - can I work from home two days a week
  - how much does the company put into my pension
  - I need a letter confirming my employment
  - when is my performance review
  - how do I refer a friend for an open role
  - can unused holiday be carried over to next year
  - my overtime is missing from my salary
  - 연차가 며칠 남았나요
  - 다음 주 금요일에 휴가 쓰고 싶어요
  - 육아휴직 규정 알려줘
  - 급여명세서는 어디서 보나요
  - 이번 달 급여일이 언제죠
  - 재택근무 신청하려고요
  - 재직증명서가 필요해요
  - 오늘 병가 내야 해요
  - 건강보험에 가족을 추가하고 싶어요
  - 야근 수당이 안 들어왔어요
