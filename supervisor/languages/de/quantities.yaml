# The keys are those of en/quantities.yaml. Written by a model.
locale: de
multipliers: {dutzend: 12, k: 1000, tsd: 1000, mio: 1000000}
number_joiners: [und]
not_numbers: [hunderte, tausende, achte, achten]
spellings: {ae: ä, oe: ö, ue: ü}
units: {pfund: [GBP], franken: [CHF], kronen: [DKK, SEK, CZK], rupien: [INR]}
cents: {cent: [EUR, USD], cents: [EUR, USD], ct: [EUR, USD], rappen: [CHF]}
currencies: {kanadischen Dollar: CAD, australischen Dollar: AUD, britischen Pfund: GBP, US Dollar: USD, amerikanische Dollar: USD, sfr: CHF}
not_currencies: [mit, und]

rules:
  day_and_time: '[","] [um | am | gegen | so gegen | für | den | "-"]'

  # Numbers
  a: (ein | eine | einen | einem | einer) =1
  figure: |
    [eine &(million | milliarde)] <cardinal> [komma <decimals> | einhalb =0.5] | (anderthalb | eineinhalb) =1.5 | zweieinhalb =2.5 | dreieinhalb =3.5
    ein halbes dutzend =6
  some: (ein paar | einige | einigen | mehrere | mehreren | wenigen | paar) =?
  count: <figure> | <some> | <a>
  number: |
    !(ein !(hundert | tausend | dutzend | komma | halbes)) !<code> number:<figure> | number:<some>
    number:<a> &(person | stück | erwachsener | erwachsene | erwachsenen | kind | nacht | exemplar | einzige | einziges | einzigen)
    (nur | genau) ^ number:(<a> | eines =1) !(frage | moment | kurze | augenblick) | (<start> | für) ^ number:<a> &(<end> | bitte)
    zu number:(zweit =2 | dritt =3 | viert =4 | fünft =5 | sechst =6 | siebt =7 | acht =8)
    number:(einmal =1 | zweimal =2 | dreimal =3 | viermal =4 | fünfmal =5) !<end> &(bitte | das | die | den)
    <cardinal> ~("-" | "/") ~<1-99> !~"-" {unclear}
  nothing: |
    <ordinal> | <phone_number> | (guten | gute | schönen | schönes | schöne) (morgen | abend | nacht | nachmittag | wochenende | woche) | k
    ("#" | nr [~"."] | nummer | id | code | plz | pin) [":"] ^ <digits> | (der | die | das | den | dem | im | zum | zur) ^ <1-99> ~"." &<word>
    (gutschrift | erstattung | rückerstattung | rechnung | überweisung | gutschein | betrag | zahlung) über
    (gib | gebt | geben sie | in | außer) ^ acht !<word>
  bound: |
    bis zu | bis | mindestens | höchstens | maximal | max [~"."] | minimal | wenigstens | [nicht] (mehr | weniger) als | über | unter | fast | knapp | zwischen | ab
    "<" | ">"
  open_end: oder (mehr | weniger | so) | ~"+" | höchstens | maximal | mindestens <end>
  before_number: <bound> | minus | <start> "-" ~
  after_number: <open_end> | "%" | prozent | (oder | "-" | bis | x | mal | "*") <cardinal> | &<spelled> <spelled>

  # Money
  money_word: currency:<currency> | unit:<unit>
  sum: <figure> [~"," ~"-" [~"-"] | ~"." ~"-"]
  pennies: cents:<cardinal> cent:<cent>
  money: |
    amount:(<sum> | <some> | <a>) [~"-"] <money_word> !~<digits> [[in] currency:<currency>] [[und | ","] <pennies>]
    amount:(<sum> | <a>) <money_word> !~<digits> cents:(<spelled> | <10-99>) &(<end> | bitte | zurück | erstatten | überweisen | für | von | an | auf)
    (!(<word> <word>) !euro currency:<currency> | !<word> unit:<unit>) amount:<sum> [<money_word> !<digits>]
    <pennies> | <cardinal> ~<money_word> ~<digits> {unclear} | <sum> ~"-" ~<sum> <money_word> {unclear}
    <cardinal> !(in | für | von | und | oder | mit | auf) <word> &<word> unit:<unit> !<cardinal> {unclear}
  before_money: |
    (<bound> | minus | abzüglich | ohne) [die | der | den] | "-" ~ | je | jeweils | zweimal | dreimal | viermal | [das] (doppelte | dreifache) [von] [der | den] | beide | beiden
    (hälfte | drittel | viertel | fünftel | anteil | teil | rest | <cardinal> ("%" | prozent)) [von] [der | den | des | meiner | meinen]
    (&<spelled> <figure> | <1-20> | <1-999> &<000-999>) [x | "*" | "×" | mal | à] | <cardinal> (oder | "-" | bis | und) | <money> (oder | "-" | "+" | plus | bis)
  after_money: |
    <open_end> | (pro | je) <word> | geteilt | aufgeteilt | im (monat | jahr) | monatlich | wöchentlich | jährlich | täglich | jeweils | "/" <word> | das stück | (oder | "-" | "+" | plus | x | "*" | mal | bis | minus) (<money> | <1-999> !<word>)
    (plus | zuzüglich | zzgl | abzüglich) [~"."] <word>

  # Days
  weekday: <weekday_name> | sonnabend =5
  short_weekday: (mo =0 | di =1 | mi =2 | do =3 | fr =4 | sa =5 | so =6) [~"."]
  weekday_and_part: |
    weekday:(montagmorgen =0 | dienstagmorgen =1 | mittwochmorgen =2 | donnerstagmorgen =3 | freitagmorgen =4 | samstagmorgen =5 | sonntagmorgen =6) <morning>
    weekday:(montagvormittag =0 | dienstagvormittag =1 | mittwochvormittag =2 | donnerstagvormittag =3 | freitagvormittag =4 | samstagvormittag =5 | sonntagvormittag =6) <morning>
    weekday:(montagmittag =0 | dienstagmittag =1 | mittwochmittag =2 | donnerstagmittag =3 | freitagmittag =4 | samstagmittag =5 | sonntagmittag =6) <midday>
    weekday:(montagnachmittag =0 | dienstagnachmittag =1 | mittwochnachmittag =2 | donnerstagnachmittag =3 | freitagnachmittag =4 | samstagnachmittag =5 | sonntagnachmittag =6) <afternoon>
    weekday:(montagabend =0 | dienstagabend =1 | mittwochabend =2 | donnerstagabend =3 | freitagabend =4 | samstagabend =5 | sonntagabend =6) <evening>
  any_weekday: weekday:<weekday> [morgen <morning>] | <weekday_and_part>
  month: <month_name> | (<month_abbreviation> | sep =9 | mrz =3) [~"." &<digits>] | jänner =1
  nth: <0-99> ~"." | <ordinal> | (achte | achten) =8
  this: diese | dieser | diesen | dieses | diesem
  next: nächste | nächster | nächsten | nächstes
  coming: kommende | kommender | kommenden | kommendes
  last: letzte | letzter | letzten | letztes | vergangene | vergangenen | vergangener | vorige | vorigen | voriger
  after_next: übernächste | übernächsten | übernächster
  offset: <this> =0 | (<next> | <coming>) =1 | <after_next> =2 | <last> =-1 | (vorletzte | vorletzten) =-2
  relative_week: weeks:<offset> woche
  relative_month: months:<offset> (monat | monats)
  year: year:<1900-2199> !(<money_word> | uhr) | years:<offset> (jahr | jahres)
  named_day: days:(heute =0 | morgen =1 | übermorgen =2 | gestern =-1 | vorgestern =-2) [morgen <morning>]
  calendar_date: |
    <iso_date> | day:(<nth> | <1-31>) month:<month> [<year>]
    day:<0-99> ~"." ~month:<0-99> ~"." [~year:(<1900-2199> | <00-99>) | year:<1900-2199>] !(uhr | <money_word>)
    day:<1-31> ~"." month:<1-12> ~"." [year:<1900-2199>]
    day_or_month:<0-99> ~"/" ~day_or_month:<0-99> [~"/" ~year:(<1900-2199> | <00-99>)]
  day_of_month: |
    <calendar_date> | day:<nth> [des | im] <relative_month> | <relative_month> am day:<nth>
    <last> tag (des monats {months=0} | [des] <relative_month> | im month:<month>) {last_day}
  by_weekday: |
    [which:(<this> =0 | <coming> =2 | <next> =1 | <last> =-1)] <any_weekday> | <after_next> <any_weekday> {unclear}
    <any_weekday> [der | in der | ","] <relative_week> | <relative_week> [","] [am] (<any_weekday> | weekday:<short_weekday> <end>)
  short_date: day:<1-31> ~"." ~month:<1-12> !(uhr | <money_word>)
  one_day: |
    (<named_day> | <by_weekday>) [[","] [den | dem | der | am] <day_of_month> | [","] (den | dem | der) (<short_date> | day:<nth> !~<digits>)]
    <day_of_month> [("," | "(") <any_weekday> [")"]] | weekday:<short_weekday> [","] [den] <calendar_date> | <named_day> [","] <any_weekday>
  lone_day: day:<nth> !~<digits> &(<end> | um | bitte | gegen | für | oder | ab | von | bis | geht | passt | statt | nicht | <part_of_day>)
  step: |
    count:<count> (step_days:((tag | tage | tagen) =1 | (woche | wochen) =7) | step_months:((monat | monate | monaten) =1 | (jahr | jahre | jahren) =12))
  steps: <step> [und <step>]
  date: |
    <one_day> | (am | vom | zum | den) ^ <short_date> | @date (am | vom | zum | den | der | dem | <start>) ^ <lone_day>
    @date (am | vom) ^ &<digits> day:<nth> !(~<digits> | stock | tag | platz | mal) | @date <start> <short_date> <end>
    seit [dem] ^ (weekday:<weekday> | <calendar_date>) {which=-1}
    [<one_day>] (in | vor {back}) <steps> | (<steps> | tag {count=1} {step_days=1}) (nach | ab | vor {back}) [dem] <one_day>
    in <steps> [am] <any_weekday> {unclear} | in <count> (oder | bis | "-") <step> {unclear} | in <count> (werktagen | arbeitstagen) {unclear}
    (<nth> | <1-31>) (oder | und | bis [zum] | "-" | "/") <calendar_date> {unclear}
    (<relative_week> | <relative_month> | <offset> (wochenende | jahr) | innerhalb [von] <step>) {unclear}
    (anfang | mitte | ende | irgendwann im) [der | des] (<month> | woche | monats | <relative_week> | <relative_month>) {unclear}
    (<ordinal> | <last>) <weekday> (im | des) (<month> | monat | monats | <relative_month>) {unclear}
    @date (<steps> (nach | vor | später | früher | danach | davor) | im <month_name> | wochenende | monatsende | weihnachten | ostern | silvester | montags | dienstags | mittwochs | donnerstags | freitags | samstags | sonntags) {unclear}
  limit: |
    nach | vor | bis [zum | spätestens] | ab | spätestens | frühestens | zwischen | (später | früher) als
  before_date: |
    (<limit> | jeden [zweiten] | immer | um den | woche (vom | nach | vor) | (jeden tag | jeder tag | immer | egal wann | alles) [","] außer) [am | dem | den]
  refused: (geht | passt | kann ich | klappt) [es] [mir | bei mir] [leider | gar] nicht | ist [leider] (schlecht | zu | unmöglich)
  after_date: |
    <refused> | [","] oder | (nach | vor | bis) [dem | zum] <date> | [am] <one_day>
    [","] (oder | "/" | "-" | bzw [~"."]) [am] (<date> | <nth> | später | früher | danach) | spätestens | frühestens | im <month_name> | darauf | danach <end>

  # Times
  morning: "{earliest=1} {latest=12}"
  midday: "{earliest=11} {latest=15}"
  afternoon: "{earliest=12} {latest=19}"
  evening: "{earliest=16} {latest=24}"
  part_of_day: |
    (morgens | früh | vormittag | vormittags | am morgen | in der früh) <morning> | (mittags | mittag) <midday> | (nachmittag | nachmittags) <afternoon>
    (abend | abends) <evening> | (nacht | nachts) {earliest=18} {latest=30}
  hour: hour:(<0-24> !(~("." | "," | ":") ~<digits>) | <spelled>)
  minutes: (<1-29> | <spelled>) [minuten | min]
  spoken_time: |
    (halb {minutes_to=30} | (dreiviertel | drei viertel) {minutes_to=15} | minutes_to:(viertel =15 | <minutes>) vor | minute:(viertel =15 | <minutes>) nach) <hour> [uhr] {plain_from=10}
    minutes_to:(fünf vor =35 | zehn vor =40 | fünf nach =25 | zehn nach =20) halb <hour> {plain_from=10} | viertel <hour> {unclear}
  with_uhr: |
    (<digital_time> | (hour:<00-09> {plain_from=0} | hour:<0-99>) [~"." ~minute:<00-99>] | hour:<spelled>) (uhr | ~h) {plain_from=7}
    <hour> uhr minute:(<00-59> | <spelled>) &<after_hour> {plain_from=7}
  loose_time: (<hour> | hour:<0-24> ~"." ~minute:<00-59>) {plain_from=13}
  clock_time: <with_uhr> | <digital_time> | <spoken_time>
  time: |
    (<clock_time> | <loose_time>) [am | in der] <part_of_day> | <part_of_day> [um | gegen] <clock_time> | <part_of_day> (um | gegen) <loose_time> &<after_hour>
    <with_uhr> | (&<00-23> | @time) <digital_time> | (&(halb | viertel | dreiviertel) | @time) <spoken_time>
    mitternacht {hour=0} {plain_from=0} {midnight} | @time (um | gegen | ab | bis | nach | vor) ^ <loose_time> &<after_hour>
    (<digital_time> | <loose_time>) (oder | bis | "-" | "/") <with_uhr> {unclear} | <digital_time> "-" <digital_time> {unclear}
    zwischen (<clock_time> | <loose_time>) und <clock_time> {unclear} | @time zwischen <loose_time> und <loose_time> &<after_hour> {unclear}
    @time <part_of_day> {vague} | @time (mittagszeit | feierabend | mittagspause) {unclear}
  after_hour: <end> !~("%" | "€" | "$" | "-") | am | bitte | heute | morgen | für | oder | und | an | anrufen | zurückrufen | statt | nicht | in | <weekday> | <part_of_day>
  before_time: (<limit> | kurz (vor | nach) | <step_of_time> (vor | nach)) [um]
  after_time: |
    <refused> | [","] oder
    [","] (oder | "/" | "-") [um] (<time> | <loose_time> | später | früher) | spätestens | frühestens
    ["("] (mez | mesz | utc | gmt | cet | cest | est | pst | ortszeit <word> | !(die | der | keine | ich | sie) <word> [<word>] zeit !(haben | hat)) [")"]
  step_of_time: |
    count:(<count> | einer halben =0.5) step_minutes:((stunde | stunden | std) =60 | (minute | minuten | min) =1)
    einer (viertelstunde {count=15} | dreiviertelstunde {count=45}) {step_minutes=1}
  datetime: |
    @time (in | vor {back}) [etwa | ca [~"."]] <step_of_time> [[und] <step_of_time>]
    @time (innerhalb [von] <step_of_time> | in <count> (oder | bis | "-") <step_of_time>) {unclear}

in_documents:
  numerals: {eine: 1, einemillion: 1000000}
  multipliers: {mrd: 1000000000, billion: 1000000000000, billionen: 1000000000000}
  units: {euro: [EUR], dm: [DEM]}
  rules:
    no_figure: (§ | (art | abs | nr | ziff) ~"." | artikel | absatz | ziffer | anlage | seite) <digits> | ein | eine | k
    # Amounts
    scale: |
      (tausend | tsd) =1000 | (million | millionen | mio | mill) =1000000 | (milliarde | milliarden | mrd) =1000000000 | (billion | billionen | bio) =1000000000000
    quantity: |
      amount:<digits> [scale:<scale> [~"."] | ~("," | ".") ~"-" [~"-"]] | !(<a> !(<scale> | <money_word> | prozent)) amount:(<spelled> [komma <decimals>]) {measure}
      amount:(<a_half> | [eine] halbe =0.5) [scale:<scale> [~"."]] {measure} | <cardinal> (drittel | viertel | fünftel | zehntel) {unclear}
    a_half: (anderthalb | eineinhalb) =1.5 | zweieinhalb =2.5 | dreieinhalb =3.5 | viereinhalb =4.5 | fünfeinhalb =5.5
    sign_of_money: currency:<currency> | !<word> unit:<unit> | &(euro | dm) unit:<unit>
    amount: |
      amount:<digits> &(stück | personen) {measure}
      <quantity> [<money_word> !<digits> {measure} [[und | ","] <pennies> | [und] cents:<00-99> ~"/" ~<100-100>]]
      <sign_of_money> [("-" | "−") {negative}] <quantity> [[und] cents:<00-99> ~"/" ~<100-100>] | <pennies> {measure}
      <quantity> ("%" | prozent | v ~"." h ~"." | vom hundert) {percent}
      amount:<digits> "(" [in worten [":"]] amount:<spelled> ")" <money_word> {measure}
      amount:<digits> tsd [~"."] <money_word> {scale=1000} | (tsd | mio | mrd) [~"."] <money_word> <digits> {unclear}
    scale_note: (in | "(") scale:<scale> [~"."] <money_word> !<digits> | in scale:(tausend =1000 | millionen =1000000) &(")" | ":")
    minus: '"./."'
    again: |
      ["," | "."] ["(" | "[" | "/" | "-"] [(in (worten | ziffern | zahlen) | i ~"." w ~"." | wörtlich) [":"]]
      <word> ["."] [<word> ["."] [<word> ["."]]] [","] ["("] in worten [":"]
    range: bis | oder | und
    share_of: von | aus | des | der
    # Days and terms
    full_date: |
      [<any_weekday> [","] [den | dem | der]] (<calendar_date> | day:<0-99> ~"." month:<0-99> ~"." year:<1900-2199>)
    term_count: count:(<digits> | <spelled> | <a> | eines =1 | <a_half> | [<a>] (halbes | halben) =?) ["(" [in worten [":"]] count:<cardinal> ")"]
    term: |
      <term_count> [volle | vollen] (step_days:(<days> | (woche | wochen) =7) | step_months:(<months> | (jahr | jahre | jahren | jahres) =12))
      <term_count> (werktage | werktagen | arbeitstage | arbeitstagen | bankarbeitstage | bankarbeitstagen) {step_days=1} {vague}
      tag &(nach | vor) {count=1} {step_days=1} | (ein halbes jahr | einem halben jahr) {count=6} {step_months=1}
    days: (tag | tage | tagen | kalendertage | kalendertagen) =1
    months: (monat | monate | monaten | monats | kalendermonate | kalendermonaten) =1
    term_and: und
    after_start: nach [dem | <word> am | dem <word> am]
    before_start: vor [dem | <word> am | dem <word> am]
    starting: ab | beginnt | beginnend | beginn | vertragsbeginn | mietbeginn | mit wirkung
    backwards: <term> vor
    yes_cell: wahr | ja
    no_cell: falsch | nein
