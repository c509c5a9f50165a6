# The keys are those of en/quantities.yaml. Each syllable is a token, so a space in a rule is optional in the text.
# A phrase starts where a word does, or where `inside_word` matches.
locale: ko
numerals: {일: 1, 이: 2, 삼: 3, 사: 4, 오: 5, 육: 6, 칠: 7, 팔: 8, 구: 9}
multipliers: {십: 10, 백: 100, 천: 1000, 만: 10000, 억: 100000000}
large_from: 10000
units: {원: [KRW], 달러: [USD], 불: [USD], 파운드: [GBP], 프랑: [CHF], 페소: [MXN], 루피: [INR]}
cents: {센트: [USD, EUR]}
currencies: {엔: JPY, 위안: CNY, 호주 달러: AUD, 미화: USD, 한화: KRW, 바트: THB}

rules:
  inside_word: 오늘 | 내일 !~정 | 모레 | 어제 | <weekday_name> | (다음 | 이번 | 지난) (주 | 달) | 오전 | 오후
  day_and_time: '[","] [에 | 의 | 날 | 은 | 는]'
  particle: |
    ~(이 | 가 | 은 | 는 | 을 | 를 | 에 | 의 | 도 | 만 | 로 | 으로 | 요 | 예요 | 입니 | 인데 | 일 | 까지 | 부터 | 쯤 | 정도 | 씩 | 랑 | 하고 | 과 | 와 | 밖에 | 째 | 짜리 | 당 | 나 | 면 | 서 | 경 | 뿐)
  word_ends: "!~<word> | &<particle>"

  # Numbers
  tens: 열 =10 | (스물 | 스무) =20 | 서른 =30 | 마흔 =40 | 쉰 =50 | 예순 =60 | 일흔 =70 | 여든 =80 | 아흔 =90
  from_five: 다섯 =5 | 여섯 =6 | 일곱 =7 | 여덟 =8 | 아홉 =9
  native: <tens> | [<tens>] (한 =1 | 두 =2 | 세 =3 | 네 =4 | <from_five>)
  some: (한두 | 두세 | 두어 | 서너 | 너댓 | 네다섯 | 대여섯 | 여러) =?
  counter: (명 | 개 !~월 | 장 | 분 | 사람 | 잔 | 권 | 병 | 대 | 마리 | 벌 | 켤레 | 박스 | 상자 | 세트 | 자리 | 좌석 | 건 | 살 | 시간 | 달 | 곡 | 그릇 | 봉지 | 팩 | 통) <word_ends>
  sino_counter: (인분 | 인 | 박 | 개월 | 회 | 매 | 주 | 년 | 층) <word_ends>
  number: |
    !<code> number:<digits> !~(만 | 천 | 백 | 십 | 억)
    &<digits> number:<cardinal> &(<counter> | <sino_counter>) | &(<digits> ~(천 | 백 | 십)) number:<cardinal> | &(<digits> ~만 <digits>) number:<cardinal>
    <digits> ~(만 | 억) {unclear}
    number:(<native> | <some>) &<counter> | !(<one_syllable> !~<word>) !(이 ~(분 | 건 | 대)) number:<spelled> &(~<sino_counter> | 명 <word_ends> | 개 <word_ends>)
    number:([<tens>] (하나 =1 | 둘 =2 | 셋 =3 | 넷 =4 | <from_five>)) <word_ends> | <start> number:<tens> &(<end> | ~이요)
    number:(혼자 =1) <word_ends>
    <digits> ~("-" | "~") ~<1-99> !~"-" {unclear}
  one_syllable: 일 | 이 | 삼 | 사 | 오 | 육 | 칠 | 팔 | 구 | 만
  nothing: |
    <phone_number> | (<digits> | <native>) (번째 | 째) | <digits> ~번 | 번호 [는 | 가 | ":"] ^ <digits> | 둘 다 | 둘째 | 셋째 | 넷째 | 하나 더 (질문 | 물어 | 여쭤)
    (사 | 구 | 일 | 이 | 오) ~(인 | 매 | 회 | 주 | 개 | 명 | 년) !~분 | 좋은 (아침 | 저녁 | 밤 | 주말) | 오늘도 | 오늘날 | 만일 | <digits> ^ 박 <digits> 일
  bound: 최대 | 최소 | 최소한 | 적어도 | 많아야 | 거의
  open_end: 이상 !~(해 | 하 | 한) | 이하 | 미만 | 초과 | 이내 | 넘게 | 내외 | 안팎 | 사이
  before_number: <bound> | 마이너스 | <start> "-" ~
  after_number: '[<counter>] <open_end> | "%" | 퍼센트 | 프로 | [<counter>] ("~" | 또는 | 이나 | 아니면 | 혹은) (<digits> | <native>)'

  # Money
  money_word: |
    !(!~불 불만) (currency:<currency> | unit:<unit>) !~(래 | 하 !~고 | 해 | 합 | 할 | 한 | 인 !~데 | 가능 | 편 | 량 | 진 | 버스)
  money: |
    !(!만 <one_syllable> !(십 | 백 | 천 | 만 | 억)) !(이 !~<word>) amount:<cardinal> <money_word> [cents:<cardinal> cent:<cent>]
    amount:<spelled> &(달러 | 유로) <money_word>
    (currency:<currency> | !<word> unit:<unit>) &<digits> amount:(<digits> | <cardinal> &<money_word>) [<money_word>]
    (미화 | 한화) amount:<cardinal> <money_word> | cents:<cardinal> cent:<cent>
    (몇 | 수) <spelled> <money_word> {unclear} | <cardinal> 여 [<spelled>] <money_word> {unclear}
    <digits> ~("-" | "~") <cardinal> <money_word> {unclear}
  before_money: |
    <bound> | 마이너스 | "-" ~ | 각각 | 각 | 개당 | 인당 | 매달 | 매월 | 매주 | <cardinal> (또는 | 이나 | 아니면 | "~" | 에서) | <one_syllable> ~ | 이 &(십 | 백 | 천 | 만) | <1-999> &<000-999>
  after_money: |
    <open_end> | 보다 | ~씩 | ~대 !~(신 | 로) | 까지 | [의 | 중 | 에서] (절반 | 반 !~(품 | 환 | 납 | 송) | <cardinal> ("%" | 퍼센트 | 프로 | 배) | <native> 배)
    (또는 | 이나 | 나 | 아니면 | 혹은 | "~" | "-" | "+" | 에서) <money> | [짜리] (<native> | <1-20>) (개 | 건 | 장 | 번) | (x | "*") <digits>

  # Days
  relative_week: weeks:((이번 | 금) =0 | (다음 | 담 | 차) =1 | 다다음 =2 | (지난 | 저번) =-1 | 지지난 =-2) 주
  relative_month: months:((이번 | 이) =0 | (다음 | 담) =1 | 다다음 =2 | (지난 | 저번) =-1) 달
  year: year:(<1900-2199> | <00-99>) 년 | years:((올해 | 금년) =0 | 내년 =1 | 작년 =-1)
  month: (<0-99> | <spelled> &~월) 월 | 유월 =6 | 시월 =10
  day: day:(<0-99> | <spelled> &~일) 일 !~(간 | 치 | 째) | 말일 {last_day} | 마지막 날 {last_day}
  short_weekday: 월 =0 | 화 =1 | 수 =2 | 목 =3 | 금 =4 | 토 =5 | 일 =6
  weekday: weekday:(<weekday_name> | <short_weekday> ~욜)
  weekday_too: <weekday> | "(" (<weekday> | weekday:<short_weekday>) ")"
  named_day: days:((오늘 | 금일) =0 | (내일 !~정 | 낼 !~<word> | 명일) =1 | [내일 | 낼] 모레 =2 | 글피 =3 | (어제 | 어저께) =-1 | (그저께 | 그제 !~(서 | 야)) =-2)
  calendar_date: |
    <iso_date> | [<year>] month:<month> <day>
    month:<1-12> ~"/" ~day:<1-31> [~일]
  one_day: |
    (<calendar_date> | <relative_month> <day>) [<weekday_too>]
    <named_day> [<weekday_too> | <calendar_date> | &<digits> <day> !<counting>]
    [which:(이번 =0 | (오는 | 돌아오는 | 다가오는) =2 | 다음 =1 | (지난 | 저번) =-1) | <relative_week> [의 | 에]] <weekday> [<calendar_date> | &<digits> <day>]
    <relative_week> (weekday:<short_weekday> !~<word> | &<digits> <day> [<weekday_too>]) | &<digits> <day> <weekday_too>
  counting: 동안 | 뒤 | 후 | 전 | 이내 | 안에 | 만에 | 내
  step: |
    count:<cardinal> (step_days:(일 =1 | (주일 | 주) =7) | step_months:(개월 =1 | 년 =12)) | count:(<native> | <digits> | <some>) (달 {step_months=1} | 주 {step_days=7})
    count:(하루 =1 | 이틀 =2 | 사흘 =3 | 나흘 =4 | 닷새 =5 | 열흘 =10 | 보름 =15 | 며칠 =?) {step_days=1}
  direction: 뒤 | 후 !~(기 | 불) | 이후 {unclear} | 있다가 | 전 !~(화 | 체 | 액 | 부 | 송 | 달) {back}
  date: |
    <one_day> | [<one_day> [로부터 | 으로부터 | 부터 | 에서 | 의]] <step> <direction>
    <one_day> [의] {count=1} {step_days=1} (다음 날 | 전날 {back})
    @date &<digits> <day> !<counting>
    (<relative_week> | <relative_month>) [말 !~고 | 초 | 중] {unclear} | (이번 | 다음 | 지난) 주말 {unclear} | <month> (말 !~고 | 초 | 중순 | 중) {unclear}
    <step> (이내 | 안에 | 내로 | 내에) {unclear} | <step> <direction> <weekday> {unclear}
    (<month> | <relative_month>) (첫 | 첫째 | 둘째 | 셋째 | 넷째 | 마지막) [주] [<weekday>] {unclear}
    [<month>] <1-31> ("~" | "-" | ",") <1-31> 일 {unclear}
    @date (주말 | 평일 | 월말 | 월초 | 연말 | 크리스마스 | 추석 | 설날 | 다음 날 | &<digits> <month> | 아무 (날 | 때)) {unclear}
  limit: 까지 | 이후 | 이전 | 전 !~(화 | 체 | 액 | 부 | 송 | 달) | 후 !~(기 | 불) | 뒤 | 지나서 | 넘어서 | 안에 | 안으로 | 이내 | 사이 | 전후
  either: 또는 | 이나 | 나 | 아니면 | 혹은 | "~" | "/"
  refused: '[에] [은 | 는] (안 (돼 | 되 | 됩) | 어려 | 힘들 | 불가)'
  before_date: 그 &(다음 | 담 | 전) | (생일 | 기념일 | 추석 | 설날 | 크리스마스 | 출발 | 도착 | 만료 | 마감) [일] | 매주 | 매달 | 매월 | 격주 | 늦어도 | 빠르면 | <short_weekday> (<either> | ",")
  after_date: <limit> | 보다 | <refused> | 마다 | 쯤 | 즈음 | 무렵 | [만] (빼고 | 제외하고 | 말고) (아무 | 언제) | <either> (<date> | <day>)

  # Times
  part_of_day: |
    (오전 | am) {earliest=0} {latest=12} | (오후 | pm) {earliest=12} {latest=24} | 아침 {earliest=4} {latest=12} | 새벽 {earliest=0} {latest=7}
    (낮 | 점심) {earliest=10} {latest=18} | 저녁 {earliest=16} {latest=24} | 밤 {earliest=18} {latest=29}
  clock_time: |
    (hour:<00-09> {plain_from=0} | hour:(<0-99> | <native>)) 시 !~(간 | 작 | 즌 | 리즈) {plain_from=13} [<minutes>]
  minutes: 반 {minute=30} !~(품 | 납 | 환) | minute:<cardinal> 분 | minutes_to:<cardinal> 분 전 !~(화 | 까지) | 정각 | minute:<10-59> &(<end> | ~(에 | 으로 | 이요))
  time: |
    <part_of_day> [에] (<clock_time> | <digital_time>) | <clock_time> | (&<00-23> | @time) <digital_time>
    [낮] 정오 {hour=12} {plain_from=0} | [밤] 자정 {hour=0} {plain_from=0} {midnight}
    [<part_of_day>] (<1-24> ("~" | "-" | ",") <1-24> | <some>) 시 !~간 {unclear}
    @time !(am | pm) <part_of_day> <word_ends> {vague} | @time (점심 (시간 | 때) | 퇴근 (후 | 시간)) {unclear}
  before_time: 늦어도 | 빠르면 | <word> <word> [<word>] [<word>] 시간 (으로 | 기준)
  after_time: <limit> | 보다 [<step_of_time>] | <refused> | (<either> | "-") <time> | 에서 <time> 사이 | ["("] (kst | utc | gmt | pst | est | jst | cet) [")"]
  step_of_time: |
    count:((<native> | <digits> | <some>) | 반 =0.5) 시간 {step_minutes=60} [반 {count=30} {step_minutes=1} | count:<cardinal> 분 {step_minutes=1}]
    count:<cardinal> 분 {step_minutes=1}
  datetime: |
    @time <step_of_time> (<direction> | (이내 | 안에 | 내로) {unclear})

in_documents:
  numerals: {영: 0, 壹: 1, 貳: 2, 參: 3, 肆: 4, 伍: 5, 陸: 6, 柒: 7, 捌: 8, 玖: 9, 一: 1, 二: 2, 三: 3, 四: 4, 五: 5, 六: 6, 七: 7, 八: 8, 九: 9}
  multipliers: {조: 1000000000000, 拾: 10, 十: 10, 佰: 100, 百: 100, 阡: 1000, 仟: 1000, 千: 1000, 萬: 10000, 万: 10000, 億: 100000000, 兆: 1000000000000}
  units: {圓: [KRW], 원정: [KRW], 원整: [KRW], 圓整: [KRW], 원也: [KRW], 圓也: [KRW]}
  rules:
    inside_word: (금 | 金 | 은 | 는) <spelled> <money_word>
    no_figure: 제 <cardinal> ~(조 | 항 | 호 | 장 | 절 | 관) | 제 <digits> | <1-99> ~조 !(<cardinal> | <money_word>)
    # Amounts
    label: 일금 | 금 | 金 | 一金 | 미화 | 한화 | 은 | 는
    sign_of_money: currency:<currency> | !<word> unit:<unit> | "\"
    inner_minus: ("-" | "−" | △) {negative}
    # After an amount these begin the next word: 500만이다.
    no_ending: 일 | 이 | 사 | 오 | 구
    big: 십 | 백 | 천 | 만 | 억 | 조
    money_word: (currency:<currency> | unit:<unit>) !~(래 | 칙 | 본 | 상 !~당 | 재 | 금 | 활 | 가 !~<word> | 이행 | 가능 | 가항)
    measure_word: (<counter> | <sino_counter> | 평 | 부 | 식 | 톤 | 배 | 세 | m | kg) {measure}
    amount: |
      [<label> | <sign_of_money>] <short_of_ten_thousands> [<money_word>] {unclear}
      [<label> [<inner_minus>]] !(이 !~<word>) !(<one_syllable> !~<word> !<big> !<digits> !만) amount:<cardinal> <money_word> {measure} [cents:<cardinal> cent:<cent>] [정 <word_ends> | 整]
      <label> amount:<spelled> (정 | 整) {measure} | <label> &(<word> ~<word>) amount:<spelled> &"(" {measure}
      <sign_of_money> [<inner_minus>] &<digits> amount:<cardinal> [<money_word> {measure}]
      (₩ | "\") &<digits> amount:<cardinal> [~"."] ~"-" !<digits>
      &<digits> amount:<cardinal> [<measure_word>] | !(만 <digits>) amount:(<spelled> &~<measure_word> | <native>) <measure_word>
      &(<one_syllable> ~<big> ~<word> | <big> ~<word> ~<word>) amount:<spelled> &<end> {measure}
      !(만 <digits>) amount:<cardinal> ("%" | 퍼센트 | 프로) {percent}
      amount:<digits> "(" scale:<spelled> <money_word> ")" | [<label>] amount:<spelled> "(" amount:<digits> ")" (<money_word> | <measure_word>) {measure}
      "(" amount:<digits> ")" [scale:<spelled>] <money_word> {negative}
      (몇 | 수 | 이 !~<word>) &<big> <spelled> <money_word> {unclear} | <cardinal> 여 [<spelled>] [<money_word>] {unclear} | <cardinal> 분의 <cardinal> {unclear}
    # In speech, 1억 2천 leaves out 만.
    short_of_ten_thousands: <cardinal> 억 (<1-9> | <one_syllable>) 천 [(<1-9> | <one_syllable>) 백] | <cardinal> 억 <digits>
    scale_note: |
      단위 [":" | 는] ["("] [<word> [<word>] ","] (scale:<spelled> | {scale=1}) <money_word> | "(" scale:<spelled> <money_word> ")" !<particle>
      &(천 | 백만 | 만 | 억) scale:<spelled> <money_word> 단위 &(")" | ":")
    minus: 마이너스
    again: '["," | "."] ["(" | "[" | "/"] [(한글 | 숫자) [":"] | (부가세 | 부가가치세 | vat) (포함 | 별도) ("," | ")" "(")]'
    range: 에서 | 내지 | 부터 | 또는
    share_of: 의 | 중
    # Days and terms
    day_in_full: |
      [서기] ["'"] year:(<1900-2199> | <00-99> | <spelled>) (년 | 年) month:(<month> | <cardinal> 月) (<day> | day:<cardinal> 日)
      month:<month> <day> | <iso_date> [~"."] | "'" year:<00-99> ~"." month:<0-99> ~"." day:<0-99> [~"."]
      year:<00-99> ~"." month:<0-99> ~"." day:<0-99> [~"."] | <00-99> ~("/" | "-") ~<00-12> ~("/" | "-") ~<00-31> {unclear}
    full_date: <day_in_full> [<weekday_too>] [[의] (다음 날 | 익일 | 전날 | 전일) {unclear}]
    term: |
      [만] !(만 | <1900-2199> 년) count:(<cardinal> | (<native> | 석 =3 | 넉 =4) &(달 | 주)) ["(" count:<cardinal> ")"] [(영업 | 근무) {vague}] <term_unit> [반 <word_ends> {unclear}] [간]
      count:(하루 =1 | 이틀 =2 | 사흘 =3 | 열흘 =10 | 보름 =15) {step_days=1} | 반년 {count=6} {step_months=1}
      count:<1-11> 월 !(<day> | 말 | 초 | 중) {step_months=1} {vague}
    term_unit: (step_days:(일 =1 | (주일 | 주) =7) | step_months:((개월 | 달) =1 | (년 | 개년) =12)) (<word_ends> | &(간 | 동안 | 이내 | 내 | 후 | 뒤 | 전 | 반 | 및 | 마다))
    after_start: '[")"] (로부터 | 으로부터 | 이후 | 후)'
    before_start: '[")"] 이전'
    starting: 부터 | 개시 | 시작 | 기산 | 발효 | <term> (후 | 뒤)
    backwards: <term> (전 | 이전) <word_ends>
    yes_cell: 참 | 예 | 네
    no_cell: 거짓 | 아니오 | 아니요
