# The keys are those of en/consent.yaml. Korean is often typed without spaces, so each syllable is a token.
word: '[a-z]+'
friendly: '[👍🙏🙂😊☺😀😃😁👌✅✔❤ㅎㅠㅜ]|ㅋ{2,}|\^\^|[:=]-?[)D]'
deed_at: -1
either: " 또는 "
towards: []
joiner: '(?:그리고|아 ?참|또|추가로) '
contrast: '근데|그런데'
every: [둘 다, 둘다, 두 개 다, 두 건 다, 셋 다, 모두, 전부]
same:
  발송: [전송, 보내]
  전송: [발송, 보내]
  변경: [수정, 바꿔, 바꾸]
  수정: [변경, 바꿔]
  환불: [돌려]
  배송지: [주소]
  이메일: [메일]

rules:
  veto: [<question>, <reservation>]
  reservation: [<negation>, <condition>, <delay>, <change>]
  question: [나요 | 까요 | 가요 | 건가 | 습니까 | 거죠 | 맞죠 | 는지 | 언제 | 얼마 | 어디 | 어떻 | 왜 | 뭐]
  negation: [아니 | 아뇨 | 않 | 없 | 못 | 안 (해 | 할 | 돼 | 되) | 지 (마 | 말)]
  condition: [면 | 근데 | 그런데 | 지만 | 만약 | 혹시]
  delay: [나중 | 이따 | 내일 | 다음 | 잠깐 | 잠시 | 기다 | 생각 | 후에 | 전에]
  change: [말고 | 대신 | 다른 | 빼고]
  idiom: [틀림 없 | 그러면 | 문제 없 | 이상 없 | 주시면 (감사 | 고맙 | 돼요 | 됩니다)]

  "yes":
    - <opening>* <assent> (<assent> | <more>)* <courtesy>*
    - <opening>* <satisfied> <opening>* <command> <more>*
  satisfied: [그럼 | 그러면 | 알겠 (습니다 | 어요)]
  command: ["(<how> | <object>)* ({deed} | 처리 | 접수 | 신청 | 진행) [을 | 를] [처리 | 접수 | 신청 | 진행] [<do> | <give>]"]
  receipt: [(아 | 오) (그래요 | 그렇습니다)]
  acknowledgement: [(<opening> | <yes_word>)* (<thanks> | 알겠 (습니다 | 어요) | 수고 하세요) (<thanks> | 수고 하세요)*]
  outright: [<yes_word> | 진행 | <do>]
  filler: [<opening>* <yes_word>]
  opening: [아 | 오 | 어 | 확인 (했습니다 | 했어요) | 아하 | <satisfied> | <thanks>]
  assent: [<yes_word>, <it_is_right>, <go_ahead>]
  yes_word:
    - 네 | 넵 | 넹 | 네엡 | 네에 | 넴 | 넷 | 예 | 예스 | 옙 | 응 | 웅 | ㅇ | ㅇㅋ | 오케이 | 오키 | 콜
    - 그래 [요] | 그럼요 | 그렇습니다 | 당연 (하죠 | 하지 | 합니다 | 히) | 물론 [이죠 | 이지 | 입니다 | 이요 | 이에요]
    - (동의 | 승인 | 찬성) [합니다 | 해요 | 할게요]
  it_is_right:
    - "[아주 | 딱] 좋 (아 | 아요 | 아용 | 아여 | 습니다 | 네요)"
    - "[그거 | 그게 | 내용 [이]] [다 | 전부 | 모두 | 딱 | 완전] (맞 (아 | 아요 | 아여 | 아용 | 습니다 | 습니당 | 네요 | 네 | 음) | (정확 | 완벽) (해 | 해요 | 합니다))"
    - "[바로] 그거 (예요 | 야) | 틀림 없 (어요 | 습니다)"
  go_ahead:
    - <how>* [<object> | {deed}] (진행 | 확정) [<do>] | (그렇게 | 그리 | 그대로 | 이대로 | 그걸로 | 이걸로) <do> | ㄱㄱ | 고고
  how: ["그렇게 | 그리 | 거기로 | 그대로 | 이대로 | 그걸로 | 그 금액으로 | 그럼 | 바로 | 지금 | 빨리 | 얼른 | 어서 | 그냥 | 좀 | 꼭 | {every}"]
  do:
    - "[좀] (해 [<give> | 요] | 하 (세요 | 십시오 | 죠 | 시죠 | 자 | 겠습니다 | 셔도 (돼요 | 됩니다)) | 할 (게 | 께) [요] | 합 (니다 | 시다) | 시켜 [<give>] | <ask> | 요 | 이요)"
  give: ["주 (세요 | 세용 | 새요 | 세여 | 이소 | 시오 | 십시오 | 셔요 | 시면 (감사하겠습니다 | 고맙겠습니다 | 돼요 | 됩니다) | 시기 바랍니다) | 줘 [요]"]
  ask: ["부탁 [좀] [드립니다 | 드려요 | 드릴게요 | 드리겠습니다 | 합니다 | 해요 | 해 | 할게요] | 바랍니다"]
  more:
    - <courtesy>
    - <command>
    - <how>* 해 <give> | {every} [요] | 알겠 (습니다 | 어요) | 확인 (했습니다 | 했어요) | (문제 | 이상) 없 (어요 | 습니다)
    - <object> <object>* [좀] (<give> | <ask>)
    - <object> 맞 (아요 | 습니다)
  object:
    - ([그 | 이] {noun} | {value} | {thing} | {currency} {amount} | {amount} {currency} | 그거 | 이거) [을 | 를 | 로 | 으로]
  courtesy: ["<thanks> | [잘] <ask> | 수고 (하세요 | 하십시오 | 하셨습니다)"]
  thanks: ["[정말 | 너무] (감사 [합니다 | 해요 | 드립니다 | 드려요] | 고마워 [요] | 고맙습니다 | ㄱㅅ)"]

  "no":
    - <hesitation>* <refusal> (<refusal> | <no_more>)*
  hesitation: [아 | 음 | 어 | 앗 | 그냥 | 죄송 (해요 | 합니다 | 한데 | 하지만)]
  refusal:
    - 아니 [요 | 오 | 야 | 다 | 에요 | 예요] | 아뇨 | 아닙니다 | 아냐 | ㄴ | 노 | 싫어 [요] | 안 돼 [요]
    - "[<object>] [({deed} | 진행) [은 | 는]] (하지 (마 [요 | 세요] | 말아 <give>) | 안 (해요 | 합니다 | 할 (게 | 래) [요] | 하겠습니다))"
    - "{deed} 지 (마 [요 | 세요] | 말아 <give>) | [{deed}] 안 (하 | 해 주 | {deed} [주]) 셔도 (돼요 | 됩니다)"
    - <letting_go>
  letting_go:
    - 됐 (어 | 어요 | 습니다 | 네요) | 그만 [할게요 | 둘게요 | 할래 | 할래요 | 해 | 해요] | 관둘게요 | 안 할 (게 | 래) [요]
    - "[그냥 | 그대로] (둘게요 | 두세요 | 둬 [요] | 놔두세요 | (둬 | 놔둬) <give> | 쓸게요) | 신경 쓰지 마세요 | 없던 (걸로 | 일로) [<do>]"
    - 필요 없 (어 | 어요 | 습니다) | 괜찮 (아요 | 습니다) | (마음 | 생각) [이] 바뀌었 (어요 | 습니다)
  no_more: [<thanks> | 그냥 | 죄송 (해요 | 합니다)]
  never_mind:
    - (<hesitation> | <refusal>)* <letting_go> (<refusal> | <no_more>)*
  stopping: [취소 | 철회 | 해지 | 중단]
  not_stopping: [<stopping> 안]
  call_off:
    - (<hesitation> | <refusal>)* [그거 | 이거 | {deed} [요청]] [을 | 를] (취소 | 철회) [<do>] <no_more>*
  withdrawal:
    - (<hesitation> | <refusal>)* ([<request>] 철회 | <request> 취소) [<do>] <no_more>*
  request: ["([{deed}] (요청 | 신청) | {deed}) [을 | 를]"]
