# Model-written. docs/languages.md explains the keys.
has:
  claims_to_have_looked: [위키를 검색해 봤어요., 확인 결과 결제가 되어 있습니다., 기록에 따르면 내일 도착해요.]
  claims_a_finding: [페이지를 찾았어요., 예약이 조회됩니다.]
  claims_none: [예약 내역이 없습니다., 그런 페이지는 찾을 수 없어요.]
  claims_the_whole: [이게 전부예요., 총 3건입니다., 두 건뿐이에요.]
lacks:
  claims_to_have_looked: [번호를 알려 주시면 확인해 드릴게요., 메일함을 확인해 주세요.]
  claims_a_finding: [번호로 찾을 수 있어요.]
  claims_none: [걱정하실 필요 없어요., 문제없어요.]
  claims_the_whole: [일부만 보여 드릴게요.]
