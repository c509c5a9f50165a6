title: {en: legal matters, ko: 법무}
description: Contracts, non-disclosure agreements, data protection and disputes.
access: [legal]
remote:
  url: ${LEGAL_AGENT_URL}
  model: legal
  as_user: {audience: legal, secret: "${LEGAL_AGENT_SECRET}"}
examples:                    # model-written
  - Can you review this contract?
  - I need an NDA for a new partner
  - what is the liability cap in our standard terms
  - when does the reseller agreement expire
  - a customer sent a GDPR deletion request
  - we received a cease and desist letter
  - is this open source licence safe to use
  - who may sign contracts for the company
  - what's the status of the trademark dispute
  - does the agreement have a termination clause
  - do we need a data processing agreement with this vendor
  - is there a litigation hold on these files
  - 계약서 검토 부탁드립니다
  - 신규 파트너와 NDA를 맺어야 해요
  - 표준 약관의 손해배상 한도가 얼마인가요
  - 대리점 계약은 언제 만료되나요
  - 개인정보 삭제 요청이 들어왔어요
  - 경고장을 받았는데 어떻게 하죠
  - 오픈소스 라이선스 문제없나요
  - 계약 체결 권한은 누구에게 있나요
  - 상표 분쟁 진행 상황 알려줘
  - 계약에 해지 조항이 있나요
