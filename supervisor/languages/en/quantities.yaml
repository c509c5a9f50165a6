# How amounts, days, times and numbers are said. languages/notation.py explains the rules, and languages/quantities.py
# the keys and the built-in rules. Of phrases that overlap, the longest stands. Sentences are in tests/quantities.yaml.
locale: en
multipliers: {dozen: 12, k: 1000, grand: 1000, lakh: 100000}
number_joiners: [and]
not_numbers: [o, hundreds, thousands, millions, billions, seconds, thirds, fourths, fifths, tens, ones]
units: {$: [USD], dollar: [USD], dollars: [USD], buck: [USD], bucks: [USD], dolars: [USD], dollers: [USD], £: [GBP], pound: [GBP],
        pounds: [GBP], ¥: [JPY, CNY], rupee: [INR], rupees: [INR], rs: [INR], peso: [MXN], pesos: [MXN], franc: [CHF], francs: [CHF],
        won: [KRW], kr: [SEK, NOK], kronor: [SEK], kroner: [NOK], dirhams: [AED], lira: [TRY], shillings: [KES], dinars: [KWD]}
cents: {cent: [USD, EUR], cents: [USD, EUR], ¢: [USD, EUR], pence: [GBP], pennies: [USD, GBP]}
currencies: {US$: USD, C$: CAD, AU$: AUD, S$: SGD, U.S. dollars: USD, american dollars: USD, canadian: CAD, australian: AUD,
             aussie dollars: AUD, canadian bucks: CAD, quid: GBP, sterling: GBP, pounds sterling: GBP, yen: JPY, yuan: CNY, rmb: CNY,
             korean won: KRW, baht: THB, rand: ZAR, zloty: PLN, reais: BRL, rubles: RUB, roubles: RUB, shekels: ILS, naira: NGN}
not_currencies: [all, amd, bam, bob, cop, cup, dop, gel, mad, mop, pen, ron, rub, sos, top, try, yer, ern, gip, kid, lak, pab, sar, bsd, mkd]

rules:
  # Numbers
  figure: |
    [a &(hundred | thousand | million | dozen | grand)] <cardinal> [and a half =0.5 | point <decimals>]
    half a dozen =6 | point <decimals>
  some: |
    [a] (couple [of] | few) =? | several =? | a (handful | bunch) of =? | (dozens | hundreds | thousands) of =?
  count: <figure> | <some> | (a | an) =1
  number: |
    !(one !(hundred | thousand | million | dozen | point | and a half)) !<code> number:<figure>
    number:(<some> | a pair [of] =2 | a single =1 !<end>)
    (for | just | only | to | of | make it | need | want | be | is | with | add | about | least | than) ^ number:(one =1) !<no_count>
    <start> [yes | ok | okay | um] ^ number:(one =1) &(<end> | please | thanks | only | is | will | would)
    number:(one =1) !<no_count> &<word>
    <cardinal> ~("-" | "/") ~<1-99> !~"-" {unclear}
  no_count: |
    moment | sec | second | min | minute | more (thing | question) | thing | question | last | other | another | of | day !<end>
    i | you | that | which | with | from | in | on | is | was | please !<end> | way | time | ~"'" | ~"-" | by one
  nothing: |
    <ordinal> | <phone_number> | good (morning | afternoon | evening | night) | elf | k | grand | sun | sat | black friday | cyber monday
    (the | this | that | which | my | any | no | each | every | another | either | a | an) [<describing>] [<describing>] ^ one
    ("#" | no ~"." | number | id | code | zip | pin | ext | option) [":"] ^ <digits>
    (drop | stop | swing | pop) by | <24-24> ~"/" ~<7-7>
    (a | one | <1-1>) (sec | second | moment) | (have a | what a) (good | nice | great | lovely) (one | morning | afternoon | evening | night | weekend)
  describing: "!(for | just | only | to | of | is | with | and | need | want | has | have | me) <word>"
  bound: |
    up to | upto | at (least | most) | [no | not] (more | less | fewer | greater | higher | lower) than | over | under | above | below
    (max | maximum | min | minimum) [of] | almost | nearly | between | "<" | ">" | twice | double | triple
  open_end: or (more | less | fewer | so | above | below | over | under | higher | lower) | ~"+" | at (least | most) <end> | max | minimum | tops | ~ish | ~"-" ish
  before_number: <bound> | (minus | negative) | <start> "-" ~ | half [of] [a]
  after_number: |
    <open_end> | "%" | percent | per cent
    (or | "-" | x | "*" | times | "/" | and &<cardinal> <cardinal> <end>) <cardinal> | &<spelled> <spelled> | to <1-20> !~<word>

  # Money
  sum: <figure> | <cardinal> ~(m | b | bn | mn) =?
  money_word: (currency:<currency> | unit:<unit>) !(~"'" t)
  pennies: cents:<cardinal> cent:<cent>
  money: |
    [currency:<currency>] <leading> amount:<sum> [<money_word> !<digits> | "(" currency:<currency> ")"] [<small_change>]
    amount:(<sum> | <some> | (a | an) =1 &<unit> | half a =0.5) [~"-"] <money_word> !(~<digits>) [[in] currency:<currency>] [<small_change>]
    <leading> amount:<sum> [unit:<unit>] in currency:<currency>
    amount:(<sum> | a =1) !<money_word> <pennies> {unclear}
    amount:(<sum> | a =1) &<word> <money_word> cents:(&<spelled> <cardinal> | <10-99>) &(<end> | please | back | of | on | from | for | to)
    <pennies> | <1-99> ~(p | c) !~"." {unclear}
    <cardinal> !(in | for | of | and | or | to | the | with | at | is | on) <word> &<word> unit:<unit> !<cardinal> {unclear}
    <spelled> <spelled> in <money_word> {unclear} | "-" ~<leading> <sum> {unclear} | <leading> "-" <sum> {unclear} | <cardinal> ~unit:<unit> ~<digits> {unclear}
    <leading> <sum> (~"-" ~<sum> | &<000-999> <000-999> !<word>) {unclear} | <sum> ~"-" ~<sum> <money_word> {unclear}
  leading: |
    !(<word> <word>) !(euro | euros | canadian | australian | yen | quid | rand) currency:<currency>
    !<word> unit:<unit> | &rs unit:<unit> [~"."]
  small_change: '[and | "," | "&"] <pennies>'
  before_money: |
    (<bound> | less | minus | <cardinal> times) [the | my | that | your] | negative | "-" ~ | (half | third | thirds | quarter | quarters | fifth | fifths | tenth | part | rest | share | some | most | remainder) [of] [the | my | that | a] | both [of] [the | my]
    (<cardinal> ("%" | percent) | <some>) [of | off] [the | my | that]
    (<spelled> | <1-20> | <1-999> &<000-999>) [x | "*" | times | lots of | of the | of my | of those | "×"]
    <cardinal> (or | "-") | (<spelled> | <1-99>) to | <money> (or | "-" | "+" | plus) | between (<money> | <cardinal>) and
    (<spelled> | <1-20>) <word> (of | at) | &<spelled> <figure> | <figure> &(hundred | thousand | million)
  rate: (a | an | every) (hour | day | night | week | month | year | person | head | time) | daily | weekly | monthly | yearly | pp
  after_money: |
    <open_end> | each | apiece | a piece | ea | per <word> | <rate> | split | divided | shared | [<word>] [","] times <cardinal> | "/" <word> | twice | (for | on | from | off) each | <cardinal> times | and a half
    (or | "-" | "+" | plus | x | "*" | "×" | times | to &(<1-999> <end>)) (<money> | <1-999> !<word> | <spelled>) | plus (tax | vat | <word>) | and change
    (minus | less) (<money> | the <word> | <word> <end>) | x ~<digits> | and <cardinal> <end> | nz | hk | au | sg | mx | ca | cdn | (us | american) <end>

  # Days
  weekday: |
    <weekday_name> | (tues | tue | teusday | tusday) =1 | (weds | wensday | wednsday | wendsday) =2 | (thurs | thur | thu | thrusday) =3 | fri =4
    saterday =5
  short_weekday: (mon =0 | wed =2 | sat =5 | sun =6)
  any_weekday: weekday:(<weekday> | <short_weekday>) [~"." &(<nth> | <month> | the)]
  month: <month_name> | (<month_abbreviation> | sept =9) [~"." &<digits>] | febuary =2
  nth: <0-99> ~(st | nd | rd | th) | <ordinal>
  year: '[","] year:<1900-2199> !<money_word> | [of] years:(this =0 | next =1 | last =-1) year'
  relative_week: weeks:([the] (next | coming) =1 | [the] following =? | this =0 | last =-1) week | [the] week after next {weeks=2}
  relative_month: months:([the] (next | coming) =1 | this =0 | last =-1) month
  which: which:(this =0 | [this | the] (coming | upcoming) =2 | next =1 | (last | [this] past) =-1)
  named_day: |
    days:([later] today =0 | (tomorrow | tomorow | tommorow | tommorrow | tmrw | tmr | tomoro) =1 | yesterday =-1)
    days:([the] day after tomorrow =2 | [the] day before yesterday =-2)
    [later] (tonight | tonite) {days=0} <night> | [later] this {days=0} <part_of_day> | last night {days=-1}
  calendar_date: |
    <iso_date>
    [the] day:(<nth> | <0-99>) [day] [of | ~"-"] month:<month> !<no_month> [<year> | ~"-" ~year:<1900-2199>]
    day:<spelled> of month:<month> [<year>]
    month:<month> [the | ~"-"] day:(<nth> | <0-99> | <spelled>) !(~":" | <half_of_day> | <oclock> | people | of us) [<year>]
    !(<24-24> ~"/" ~<7-7> !~"/") day_or_month:<0-99> ~"/" ~day_or_month:<0-99> [~"/" ~year:(<1900-2199> | <00-99>)]
    day_or_month:<0-99> ~("-" | ".") ~day_or_month:<0-99> ~("-" | ".") ~year:<1900-2199>
  no_month: be | have | not | need | street | st | road | rd | avenue | ave | lane
  day_of_month: |
    [the] day:<nth> [day] [of | in] <relative_month> | <relative_month> [","] [on] [the] day:<nth>
    [the] last day of {last_day} (<relative_month> | the month {months=0} | month:<month> [<year>])
    <calendar_date>
  by_weekday: |
    [<which>] weekday:<weekday> | <which> <any_weekday>
    <any_weekday> [of | ","] <relative_week> | <relative_week> [","] [on] <any_weekday>
  one_day: |
    (<named_day> | <by_weekday>) [["," | "("] [on] <day_of_month> [")"] | [","] the day:<nth> !<counted>]
    <day_of_month> [("," | "(") [a] <any_weekday> [")"] | <any_weekday>]
    <any_weekday> [","] (<day_of_month> | [the] day:<nth> !<counted>)
    <named_day> ["," | "("] <any_weekday> [")"] | <any_weekday> <named_day>
  lone_day: |
    the day:<nth> [of the month | &<after_lone_day>] &<after_lone_day>
    the &<6-31> day:<nth> !<counted> | &<digits> day:<nth> &(<end> | at | please)
  after_lone_day: <end> | at | please | for | in | from | to | if | around | instead | or | is | works | would | will | then | not | and | thanks
  counted: one | ones | floor | time | item | option | street | st | avenue | ave | birthday | anniversary | row
  step: count:<count> [~"-"] (step_days:((day | days) =1 | (week | weeks) =7 | (fortnight | fortnights) =14) | step_months:((month | months) =1 | (year | years) =12))
  steps: <step> [[and | ","] <step>]
  anchor: <one_day> | <lone_day>
  date: |
    <one_day>
    @date (on | for | to | is | it) ^ (<lone_day> | <any_weekday> !<word>) | @date <start> (<lone_day> | <any_weekday> <end>)
    @date &(the <digits> | <digits>) <lone_day> | @date weekday:<short_weekday> &(at | <part_of_day> | <digits>)
    since ^ (weekday:<weekday> | <calendar_date>) {which=-1}
    in <steps> [[~"'"] time | from (now | today)] | <steps> (from now | ago {back})
    <steps> (from | after | before {back} | prior to {back}) <anchor> | count:<count> step_days:((week | weeks) =7 | fortnight =14) [on] (<named_day> | <by_weekday>) !~"'"
    [the] (day {step_days=1} | week {step_days=7}) {count=1} (after | following | before {back}) <anchor>
    (<named_day> | <by_weekday>) week {count=1} {step_days=7}
    (<any_weekday> [","] in <steps> | in <steps> [","] [on] <any_weekday> | <any_weekday> after next) {unclear}
    <1-31> <month> <1-31> !(~":" | <half_of_day> | <oclock> | <word>) {unclear}
    [the] (<nth> | <1-31>) (or | and | to | "-" | through | "/") [the] (<nth> | <1-31>) [of] (<month> | <relative_month>) {unclear}
    <month> (<nth> | <1-31>) ("-" | "/") (<nth> | <1-31>) {unclear}
    (<start> | on | free | available | open | only | day | time) ^ <any_weekday> to <any_weekday> {unclear}
    <period> {unclear} | @date <loose_period> {unclear}
  period: |
    [(early | late | later | sometime | some time) [in]] (<relative_week> | <relative_month> | (this | next | last) (weekend | year))
    [the] (end | start | beginning | middle) of ([the | this | next] (week | month | year) | <month>)
    (sometime in | some time in | early | late | mid [~"-"]) <month>
    (in | within) <count> (business | working) (day | days) | within [the next] <step> | in <count> (or | to | "-") <step>
    [the] (<ordinal> | <nth> | last) (<weekday> | week | weekend) (of | in) (<month> | <relative_month> | the month)
  loose_period: |
    (in | during) <month_name> | <month_name> <1900-2199> | [the] weekend | weekends | weekdays | any day | christmas [eve | day] | easter | thanksgiving
    the (next | following | same | previous) day | the day (after | before) | new year ~"'" s [eve | day] | [the] next <step>
    mondays | tuesdays | wednesdays | thursdays | fridays | saturdays | sundays | <steps> (later | earlier | after | before)
  limit: |
    after | before | by | until | till | til | up to | no (later | earlier) than | (later | earlier) than | prior to | between | through | thru | past
  nt: ~"'" t | not
  refusing: |
    (isn | wasn) <nt> | isnt | (can <nt> | cannot | cant | won <nt> | couldn <nt> | don <nt> | never) [do | make [it] | come | want] [on | at]
    (unless it [~"'" s | is] | avoid | avoiding | excluding | busy | away | unavailable) [on | at]
  refused: (doesn | does | won | will | wouldn) <nt> (work | suit | do) | (isn | is) <nt> (good | ok | possible) | is (no good | bad | out | impossible | too)
  before_date: |
    <refusing>
    (<limit> | every [other] | each | (week | weekend) of | around | the following | [the] (first | second | third | last | other | previous)) [the]
    (any (day | time) | anytime | anything | every day) (but | except [for] | other than | apart from) [on]
    [the] (night | evening | morning | weekend | eve | <weekday>) (before | after | of) | <some> <word> (after | before | from)
  after_date: |
    <refused> | [","] or | [on | "," a | of] <one_day> | <1000-9999> <end> | (after | before) !(<time> | <clock_time> | <part_of_day> | i | we | you) | [","] but the (next | one | following)
    on <end> | and (later | after | beyond) | of [the | that] <word> (week | month)
    [","] (or | "/" | "-" | through | thru) [on | maybe] (<date> | <anchor> | [the] <nth> | <1-31> !(~":" | <word>) | later | earlier | sooner | after | before | so | <short_weekday>)
    (to | and | "&") ([the] <nth> | <1-31> <end>) !(of | <month>) | onward | onwards | at the (latest | earliest) | ~ish | <period> | [of] next year
    (in | of) <month_name> | (after | before) (next | last | that) | ~"'" ~<00-99>

  # Times
  night: "{earliest=18} {latest=29}"
  part_of_day: |
    morning {earliest=1} {latest=12} | afternoon {earliest=12} {latest=19} | evening {earliest=15} {latest=24} | night <night>
  half_of_day: (am | a.m | a.m. | a m) {earliest=0} {latest=12} | (pm | p.m | p.m. | p m) {earliest=12} {latest=24}
  when: <half_of_day> [(in the | at) <part_of_day>] | (in the | at | in | of the) <part_of_day> | !night <part_of_day> &<after_hour> | noon {earliest=12} {latest=13} | midnight {earliest=24} {latest=25}
  oclock: o ~<apostrophe> clock | o clock | oclock
  apostrophe: |
    "'" | """ | ” | “ | ` | ′
  hour: hour:(<0-24> !(~("." | ",") ~<digits>) | <spelled>)
  minutes: (<1-59> | <spelled>) [minutes | minute | mins | min]
  named_hour: (noon | midday) {hour=12} {plain_from=0} | midnight {hour=0} {plain_from=0} {midnight}
  around_hour: |
    minute:(half =30 | [a] quarter =15 | <minutes>) [~"-"] (past | after) | minutes_to:([a] quarter =15 | <minutes> &to !(to <digits>)) (to | till | til | before | of)
    minutes_to:(<1-59> (minutes | mins | min) | (five =5 | ten =10 | twenty =20 | twenty [~"-"] five =25)) (to | before)
  spoken_time: |
    <around_hour> <hour> [<oclock>] | <hour> <oclock> | half &<spelled> <hour> {minute=30}
  loose_time: |
    <hour> | hour:<0-24> [~"."] minute:<00-59> | hour:<spelled> [~"-"] minute:(&<spelled> !<below_ten> <spelled> | (oh | o) <spelled>)
  below_ten: one | two | three | four | five | six | seven | eight | nine
  clock_time: <digital_time> [<oclock>] | <spoken_time> | <loose_time>
  time: |
    <clock_time> <when> !(~"-" | ~s) | <packed_time> <half_of_day>
    <part_of_day> [at | around | about | ","] (<digital_time> | <spoken_time> | <loose_time> &<after_hour>) [<half_of_day>]
    hour:<00-23> ~h ~minute:<00-59> {plain_from=0} | [<around_hour>] <named_hour> | @time <hour> ~"-" ~<00-59> <half_of_day> {unclear}
    @time <clock_time> [~"-"] ish [<when>] {unclear}
    (<digital_time> | <spoken_time>) <part_of_day> | @number @time for ^ <hour> (in the | at) <part_of_day> {unclear}
    (&<00-23> | @time) <digital_time> [hrs | hours | h | <oclock>] | @time <spoken_time>
    @time (at | around | about | by | after | before | until | "@") ^ <loose_time> &<after_hour>
    @time <start> <loose_time> &(tonight | this | tomorrow | today) | @time <start> !(<cardinal> <end>) <loose_time> <end>
    @time (at | "@") ^ (<0000-2359> | <100-959>) [hrs | hours] &<after_hour> {unclear}
    @time (!night | !<cardinal> <word> ^ &night | <start>) <part_of_day> {vague}
    @time (lunchtime | lunch time | dinnertime | dinner time | (after | before | around | at) (lunch | dinner | work | breakfast | dawn | sunset)) {unclear}
    (<digital_time> | <1-12> | <spelled> !(to <spelled>)) (or | to | "-" | "/" | till | until) <clock_time> <when> {unclear}
    between <clock_time> [<when>] and <clock_time> <when> {unclear} | @time between <clock_time> and <clock_time> &<after_hour> {unclear}
    <clock_time> <when> "-" <clock_time> [<when>] {unclear} | <digital_time> "-" <digital_time> {unclear}
  packed_time: (<100-959> | <1000-1259> | <0-99> ~(":" | "." | ",") ~<0-999>) {unclear}
  after_hour: |
    <end> !(~("%" | "$" | "€" | "-" | "/")) | on | in | at | for | please | pls | today | tomorrow | tonight | this | next | sharp | or | and | to | if | then
    instead | not | with | thanks | is | works | would | so | but | ish | <weekday> | <zone>
  zone: |
    utc | gmt | est | edt | cst | cdt | mst | mdt | pst | pdt | cet | cest | bst | ist | kst | jst | aest | aedt | eet | msk | sgt | hkt | et | pt | ct | mt
    eastern | pacific | central | mountain | [in] !(<no_place>) <word> [!<no_place> <word>] time [zone] !(slot | is | works | please)
  no_place: the | a | that | this | is | any | what | which | local | on | at | for | and | if | good | same | in | next | some | to | as | have | no
  before_time: (<limit> | gone | almost | nearly) [about | around] | <refusing> | (any time | anytime) (but | except | from) | <step_of_time> (before | after) | (half | quarter) [past | to]
  after_time: |
    <refused> | [","] or | on <end> | and (later | after)
    [","] (or | "/" | "-") [at] (<time> | <clock_time> | later | earlier | after | before | so) | onward | onwards | at the (latest | earliest)
    ["("] <zone> [time] [~("+" | "-") <0-14>] [")"] | ~("+" | "-") ~<0000-1400>
  step_of_time: |
    count:(<count> | half an =0.5) step_minutes:((hour | hours | hr | hrs | h) =60 | (minute | minutes | min | mins) =1)
    count:(an =1 | <cardinal>) (hour | hours) and a half {step_minutes=60} {count=30} {step_minutes=1} | [a] quarter of an hour {count=15} {step_minutes=1}
    a half hour {count=30} {step_minutes=1}
  datetime: |
    &(<iso_date> ~T) <iso_datetime>
    @time in [about] <step_of_time> [[and] <step_of_time>] [[~"'"] time | from now] | @time <step_of_time> [[and] <step_of_time>] (from now | ago {back})
    @time (within [the next] <step_of_time> | in <count> (or | to | "-") <step_of_time>) {unclear}
  after_datetime: or (so | later | more | less | two)
  day_and_time: '[","] [in the] [at | on | "@" | around | about | at about | at around | for | "-"]'

# What extraction adds to the above. A figure is the longest match of `scale_note`, `full_date`, `term`, `amount` or
# `no_figure`, from left to right. Digits arrive with a decimal point. These rules are also tried in every other language.
in_documents:
  multipliers: {crore: 10000000, crores: 10000000, lakhs: 100000, trillion: 1000000000000}
  rules:
    no_figure: |
      (article | section | clause | page | schedule | exhibit | paragraph | no ~"." | § | "#") <digits> | <0-99> ~(st | nd | rd | th) | k | grand
      (each | any | no | every | either) one | one another
    # Amounts
    scale: |
      (thousand | k | ths) =1000 | (lakh | lakhs) =100000 | (crore | crores) =10000000 | (million | millions | mn | mln | mio | mil | mill) =1000000
      (billion | billions | bn | bln) =1000000000 | (trillion | tn) =1000000000000 | hundred =100 | hundred thousand =100000 | hundred million =100000000 | dozen =12
    letter_scale: (m | mm) =1000000 | b =1000000000
    in_words: '[a] <spelled> ["," <spelled> ["," <spelled>]] [point <decimals>]'
    quantity: |
      amount:<digits> [[~"-"] scale:<scale> | "(" scale:<scale> ")"] | amount:<in_words> {measure}
      amount:(<cardinal> and a half =0.5 | half a =0.5 | [a] quarter of a =0.25 | <spelled> point <decimals>) scale:<scale> {measure}
      amount:(<spelled> and (a | one) [~"-"] half =0.5) {measure}
      <digits> (~("/" | ":" | x | e | "^") ~<digits> | <0-99> ~"/" ~<1-99> | ½ | ¼ | ¾) [<scale>] {unclear} | (<some> | tens of) <cardinal> {unclear}
      <spelled> [~"-"] (half | third | thirds | quarters | fifths | tenths) {unclear}
    sign_of_money: currency:<currency> | !<word> unit:<unit> | &rs unit:<unit> [~"."] | (us | usd) unit:<unit>
    cents_as_fraction: and cents:(<00-99> | (no | xx) =0) ~"/" ~<100-100>
    scaled_code: (teur | keur | meur {unclear} | tusd | kusd | tchf | kchf | t ~€ | k ~€) {scale=1000}
    amount: |
      amount:<digits> &(units | items | pieces | shares | copies | employees | licenses | licences | users | seats | hours) {measure}
      <quantity> [<cents_as_fraction>] [[in] <money_word> !<digits> {measure} [<small_change> | <cents_as_fraction> | and (no | zero) cents]] [only]
      <sign_of_money> [("-" | "−" | △) {negative}] <quantity> [<money_word> !<digits>] [<small_change> | <cents_as_fraction>] [~("." | "/") ~"-"] [only]
      <sign_of_money> ["-" {negative}] amount:<digits> scale:<letter_scale> | amount:<digits> scale:<letter_scale> <money_word>
      <sign_of_money> "(" <quantity> ")" [scale:(<scale> | <letter_scale>)] {negative} | "(" <digits> ")" <scale> {unclear}
      "(" amount:<digits> ")" [scale:<scale>] <money_word> !<digits> {negative}
      <digits> ~<letter_scale> {unclear} | <pennies> {measure} | amount:<digits> <scaled_code> | <scaled_code> ["-" {negative}] amount:<digits>
      <quantity> ["(" amount:<digits> ")"] ("%" | percent | per cent) {percent} | amount:<in_words> "(" amount:<digits> "%" ")" [percent | per cent] {percent}
      amount:<in_words> "(" [<sign_of_money>] amount:<digits> ")" <money_word> {measure}
    scale_note: |
      in [<sign_of_money>] scale:(thousands =1000 | millions =1000000 | billions =1000000000) [of <money_word>]
      ("(" | in) <sign_of_money> [in] scale:(["'"] <000-000> [s] =1000 | thousands =1000 | <scale> | <letter_scale>) !<digits> | ("(" | in) <scaled_code> !<digits>
      <sign_of_money> ~"'" <000-000> {scale=1000} | "(" ["'"] <000-000> [s] ")" {scale=1000}
    minus: '"−" | minus | negative | "(" "-" ")" | △'
    doubtful_before: ▲ | ▽ | ▼ | ±
    doubtful_after: '!<currency> (cr | dr) !"." | ~"−"'
    # Between an amount and the same again, two ends of a range, and a share and its whole
    again: |
      ["," | "."] ["(" | "[" | "/" | "-"] [(in (words | figures) | say | i.e.) [":" | ","]]
      <word> [<word> [<word>]] [","] ["("] in words [":"]
    range: '"-" | "~" | to | or | and | through'
    share_of: of [the]
    # Days and terms
    year_in_full: '[","] [of | in the year] year:<1900-2199> | ~"-" ~year:<00-99> | [","] "''" ~year:<00-99>'
    day_in_full: |
      <calendar_date> | [the | this] day:(<nth> | <0-99>) [day] [of | ~("-" | "." | "/")] month:<month> [~("." | "/" | "-")] <year_in_full>
      month:<month> [~"."] [the] day:(<nth> | <0-99>) <year_in_full> | year:<1900-2199> ~"-" ~month:<month> ~"-" ~day:<0-99>
      day_or_month:<0-99> ~("-" | ".") ~day_or_month:<00-99> ~("-" | ".") ~year:<00-99> [&<digits> {unclear}]
    full_date: '[<any_weekday> [","]] <day_in_full> ["(" <any_weekday> ")"]'
    term_count: count:(<digits> | <in_words> | (a | an) =1 | <cardinal> and a half =0.5 | half a =0.5) ["(" count:<cardinal> ")"]
    term: |
      <term_count> [~"-"] [calendar | consecutive | full | (business | working | banking) {vague}] <term_unit> [~"'" [~s]] [and a half {unclear}]
      day &(after | following | before) {count=1} {step_days=1} | count:<nth> anniversary {step_months=12}
    term_unit: step_days:((day | days) =1 | (week | weeks) =7) | step_months:((month | months) =1 | (year | years) =12)
    term_and: '[","] [and]'
    named_start: '[the] [<word> [<word>] date | date of <word>] ["(" | "," | ":"] [of | being | on | i.e.]'
    # Between a term and the day that it is counted from, in the order of the text
    after_start: '[term | period] (from | after | following | of) !(and including) <named_start>'
    before_start: (before | prior to) <named_start>
    # Anywhere in a quotation: the term runs from its day, or back from it
    starting: commence | commences | commencing | commencement | begin | begins | beginning | start | starts | starting | effective | from | as of
    backwards: before | prior to | in advance
    # A cell in a file of expected values
    yes_cell: true | yes | y | <1-1>
    no_cell: false | no | n | <0-0>
