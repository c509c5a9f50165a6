# Written by a language model, and not reviewed by a native speaker. The keys are those of en/words.yaml.
# Umlauts are also typed as ae, oe and ue. A concept that is given here hides the English one from a German message.
script: "[A-Za-zÄÖÜäöüß]{2,}"
stemmer: german
endings: "^ge(?=[a-zäöüß]{3,20}t$)|ung(?:en)?$|e?t$"
verbs: {last: true}

words:
  "yes":
    - ja+|jawohl|jo|jep|jup|yes|ok(?:ay)?|klar|genau|gerne?|richtig|stimmt|korrekt|einverstanden|in ordnung|passt|bestätige|bestätigt
    - nat(?:ü|ue)rlich|sicher|auf jeden fall
  "no":
    - nein|ne{1,4}|nö|no|lieber nicht|doch nicht|noch nicht|jetzt nicht|auf keinen fall|keinesfalls|nicht
  replacing:
    - stattdessen|statt|anstatt|sondern|lieber|ich meinte
  connective:
    - und|aber|dann|danach|sowie|oh|ach|also|ok|okay|zuerst|erstens
  polite:
    - bitte|danke(?:sch(?:ö|oe)n| sch(?:ö|oe)n| sehr)?|(?:vielen|besten|herzlichen) dank|super|prima|perfekt|gut|kein problem
    - f(?:ü|ue)r (?:ihre|die|deine) hilfe
  agreeing:
    - es|das|dies|der|die|den|mein(?:e[nm]?)?|ein(?:e[nm]?)?|und|ich|ist|will|m(?:ö|oe)chte|w(?:ü|ue)rde|sie|du|kann|jetzt|f(?:ü|ue)r|von|mir|mit|bitte
  filler:
    - es|das|dies(?:e[snmr]?)?|der|die|den|dem|des|mein(?:e[nmrs]?)?|ein(?:e[nmrs]?)?|ich|ist|war|f(?:ü|ue)r|von|vom|auf|zu[mr]?|mit|mir|mich|nur|mal
    - bitte|danke|sie|du|ok(?:ay)?|oh|ach|äh+m?|hm+|so|also|dann|doch|jetzt|nummer|nr|nein|nicht|ja|id|halt|eben|gerne?
    - kann|k(?:ö|oe)nn(?:en|ten)|soll(?:te)?|sein|will|m(?:ö|oe)chte|nehmen?|nimm|machen?|mach|sagen wir|daraus
  correction:
    - eigentlich|ich meinte?|sorry|entschuldigung|pardon|ups|hoppla|moment|warten? sie|warte|stattdessen|lieber|doch|sondern
    - korrektur|mein fehler|vertippt|falsche[nrs]? (?:nummer|bestellung|artikel)|nicht (?:das|die|der|den|diese[nrs]?)|sollte|zu (?:viel|wenig)
  follow_up:
    - was ist mit|wie ist es mit|wie sieht es mit|und|auch|ebenfalls|das gleiche f(?:ü|ue)r|dasselbe f(?:ü|ue)r
  additive:
    - au(?:ß|ss)erdem|(?:ü|ue)brigens|zus(?:ä|ae)tzlich|zudem|ebenfalls|auch noch|und auch|ach und|ach ja|noch (?:etwas|was|eine frage|eine sache)|andere frage
    - und dann|danach|anschlie(?:ß|ss)end|abgesehen davon|fast vergessen|des weiteren|bei der gelegenheit|zweitens|auch(?= *[.?!]|$)
  pronoun:
    - 'es|ihn|dies(?:e[snm]?)?|dasselbe|d(?:ie|en)selben?|daf(?:ü|ue)r|davon|d(?:as|ie|en)(?= *[?.!,]|$| (?:bitte|doch|auch|mal|jetzt|noch)\b| [a-zäöü]{3,14}en[.!?]?$)'
  described_one:
    - d(?:as|er|ie|en) (?:mit|von|vom|aus)|d(?:as|er|ie|en)jenigen?
  denying:
    - nicht|nie|niemals|kein(?:e[nmrs]?)?|au(?:ß|ss)er
  giving_a_reason:
    - weil|denn(?= (?:ich|es|d\w\w|mein\w{0,2})\b)|da (?:ich|es|d\w\w|mein\w{0,2})
  personal:
    - ich|mir|mich|mein\w{0,2}|wir|uns|unser\w{0,2}|sie|ihnen|ihr\w{0,2}|du|dein\w{0,2}|es|das|dies
  unreal:
    - w(?:ü|ue)rden?|k(?:ö|oe)nn(?:te|ten|en)|kann|w(?:ä|ae)re|noch
  wrong_one:
    - (?:falsche|andere)[nrs]?
  singling_out:
    - nur|blo(?:ß|ss)|lediglich
  holding_back:
    - behalten?|lassen|lass|wie es (?:ist|war)|(?:noch|jetzt|heute) nicht|vergessen sie|vergiss|egal|(?:ist|war) (?:gut|in ordnung)|(?:will|brauche) \w{2,5} noch
  dearest:
    - teuerste[nrs]?|teurere?[nrs]?|teure[nrs]?
  cheapest:
    - (?:billig|g(?:ü|ue)nstig)(?:st|er)?e[nrs]?
  the_other:
    - (?:d(?:as|er|ie|en|em)|meine?n?) anderen?
  both:
    - beide[ns]?|die (?:zwei|beiden)|alle beide
  back_reference:
    - es|das|dies|dort|da|ihn|daf(?:ü|ue)r|davon|damit|dazu
  asking:
    - was|welche[nrsm]?|wer|wann|wo|wohin|wie|viel|lange|sind|waren|hat|habe|haben|wird|wurde|nochmal|sagen|sag|geben|wissen|genau|bis|am|im|in|denn|gibt
  part_of_text:
    - tippfehler|schreibfehler|vertippt|verschrieben|geschrieben|vergessen|fehlt
  excluded_anywhere:
    - nicht|statt|anstatt|anstelle
  another:
    - andere[nrsm]?|weitere[nrsm]?|sonst|alle[ns]?
  newest:
    - letzte[nrsm]?(?! (?:woche|monat|jahr|nacht|mal|\w{2,8}tag|mittwoch))|neue?ste[nrsm]?|j(?:ü|ue)ngste[nrsm]?|aktuellste[nrsm]?|zuletzt|gerade (?:bestellt|gekauft)
  oldest:
    - (?:ä|ae)lteste[nrsm]?|fr(?:ü|ue)heste[nrsm]?|allererste[nrsm]?|meine?[nr]? erste[nrs]?
  bottom:
    - 'd(?:as|er|ie|en) letzten?(?= *[.!]?$| bitte)|unterste[nrs]?|ganz unten'
  part:
    - h(?:ä|ae)lfte|halbe[ns]?|teil(?:weise|betrag|erstattung)?|anteil(?:ig)?|prozent|differenz|etwas (?:geld|zur(?:ü|ue)ck)
    - (?:versand|liefer|service|mahn)(?:kosten|geb(?:ü|ue)hr(?:en)?)
  whole:
    - alles|ganze[ns]?|gesamte[ns]?|komplett(?:e[ns]?)?|volle[ns]?|gesamtbetrag|vollst(?:ä|ae)ndig
  in_full:
    - in voller h(?:ö|oe)he|vollst(?:ä|ae)ndig|komplett|(?:volle|ganze|gesamte|komplette)[ns]? (?:betrag|summe|preis|geld)|den rest|restbetrag|gesamtbetrag
  light_verb:
    - beantragen|anfordern|veranlassen|erstellen|anlegen|machen|lassen|bekommen|erhalten|ein(?:e[nm]?)?|d(?:as|er|ie|en)|mein(?:e[nm]?)?
  owed:
    - zu ?viel|doppelt|schulden|extra
  settling:
    - zur(?:ü|ue)ck|w(?:ü|ue)rden?|w(?:ä|ae)ren?|reich(?:t|en)|gen(?:ü|ue)g(?:t|en)|fair|etwa|ungef(?:ä|ae)hr|vielleicht|sagen|wir|mindestens|betrag|insgesamt|ist|sind
  stalling:
    - '(?:einen|ein|kleinen|kurzen) (?:moment|augenblick)|moment(?: mal)?(?=\W*$|,? (?:bitte|ich))|(?:eine )?sekunde|ich (?:schaue?|gucke?|suche|frage) (?:mal|kurz|eben|nach)'
  thanks:
    - danke(?:sch(?:ö|oe)n)?|dank|merci|thanks|thx|super|prima|perfekt|klasse
  goodbye:
    - tsch(?:ü|ue)ss?|tschau|ciao|bye|auf wieder(?:sehen|h(?:ö|oe)ren)|bis (?:bald|dann)|gute nacht|das (?:war'?s|w(?:ä|ae)r'?s|(?:war|ist|w(?:ä|ae)re) alles)|sonst nichts|sch(?:ö|oe)nen (?:tag|abend)
  acknowledgement:
    - ok(?:ay)?|alles klar|verstehe|verstanden|aha|ach so|na gut|gut|in ordnung
  card_code:
    - cv[vcn]2?|(?:karten)?pr(?:ü|ue)f(?:nummer|ziffern?|code)|sicherheits(?:code|nummer)|auf der r(?:ü|ue)ckseite
  card_expiry:
    - g(?:ü|ue)ltig bis|ablaufdatum|l(?:ä|ae)uft ab
  no_value:
    - '(?:nein|kein(?:e[nrs]?|s)?|nichts|niemand|(?:ü|ue)berspringen|leer lassen|weglassen|(?:ist )?(?:mir )?egal|beliebig)(?:,? (?:bitte|danke))?'
  switching_off:
    - nein|nicht|nichts|nie|niemals|kein(?:e[nmrs]?)?|ohne|weder|aus(?= ?[.,!]|$)|ab(?= ?[.,!]|$)|weg|raus|unn(?:ö|oe)tig
    - (?:aus|ab)schalten|abstellen|abbestellen|deaktivieren?|entfernen?|streichen?|stoppen|weglassen|verzichten?
  not_minding:
    - 'nichts (?:dagegen|gegen)|(?:macht|st(?:ö|oe)rt) (?:mir |mich )?nichts?(?: aus)?|kein problem|warum nicht|nicht vergessen|vergessen sie nicht'
  wavering:
    - vielleicht|eventuell|nicht sicher|unsicher|ob|kommt (?:darauf|drauf) an|wei(?:ß|ss) (?:ich )?nicht|egal|wie viel|was|warum(?! nicht)
  content_with_it:
    - gut|ok(?:ay)?|prima|super|passt|in ordnung|gerne?|einverstanden|w(?:ä|ae)re sch(?:ö|oe)n
  wishing_it:
    - lieber|bevorzuge|will|m(?:ö|oe)chte|brauche|h(?:ä|ae)tte gerne?
  urging:
    - asap|dringend|sofort|umgehend|jetzt|gleich|heute|schnell(?:stens|stm(?:ö|oe)glich)?|bald(?:m(?:ö|oe)glichst)?|zeitnah|unverz(?:ü|ue)glich
    - so (?:schnell|bald) wie m(?:ö|oe)glich|(?:wenn|falls) (?:irgend |noch )?m(?:ö|oe)glich|(?:wenn|falls) (?:es|das) (?:noch )?geht|bei gelegenheit
  idle:
    - mehr|noch|wie|m(?:ö|oe)glich|wenn|ihr|ihm|ihn|ihnen|auch|mal

patterns:
  between_values: ['(?-i:\b(?:nicht|sondern|statt|stattdessen|fr(?:ü|ue)her|bisher|auf(?= \d))\b)|\b(?:alt|neu|jetzt):']
  outdated_before: ['\b(?:nicht mehr|alte[nrs]?|fr(?:ü|ue)her|bisher(?:ige[nrs]?)?|vorher|aktuell|derzeit|noch|versehentlich|war|waren)(?: [a-zäöüß]{1,12}){0,3}[:,]? *$']
  outdated_after: ['^,? (?:(?:ist|war) (?:die |meine )?(?:alte?|falsch|veraltet|nicht)|stimmt nicht|aus versehen)\b']
  polite_request: ['\b(?:k(?:ö|oe)nn(?:en|ten)|w(?:ü|ue)rden) sie\b|\b(?:kannst|k(?:ö|oe)nntest) du\b|^\W*wie w(?:ä|ae)re es mit\b']
  switching_on: ['\b(?:mit|inklusive|samt|plus)(?: (?:d\w\w|ein\w{0,2}))? *$']
  later: ['\b(?:nach|erst|ab|n(?:ä|ae)chste[nr]?|(?:ü|ue)bermorgen|morgen)\b']
  contrast: ['^\W*aber\b']
  switch_break: ['[,;.!?\n]|\b(?:aber|und|jedoch|weil|denn|also|obwohl|sondern)\b']
  condition: ['\b(?:(?:nur|erst),? (?:wenn|falls|nachdem)|es sei denn,?|sofern|solange|vorausgesetzt,?|nicht (?:vor|bevor))(?= )[^,.;!?\n]{1,100}']
  request:
    - '\?'
    - '\b(?:bitte|m(?:ö|oe)chten?|h(?:ä|ae)tten? gerne?|w(?:ü|ue)rden? (?:\w{2,8} )?gerne?|(?:ich|wir) (?:will|wollen|brauchen?|ben(?:ö|oe)tigen?|muss|m(?:ü|ue)ssen)|(?:k(?:ö|oe)nn(?:en|ten|t)|w(?:ü|ue)rden) (?:sie|ihr)|(?:kannst|k(?:ö|oe)nntest) du|kann (?:ich|man|mir))\b'
    - '^\W*(?:(?:und|auch|dann|also|ok|okay|jetzt|aber|ach|oh)\W+){0,8}(?:wo(?:hin|her)?|wann|was|wie(?:so|viel)?|warum|welche[nrsm]?|wer|brauche|gibt es|zeige?|schick|sende|gib|sag|\w{3,14}iere|\w{3,14}n sie)\b'
  question:
    - '^\W*(?:(?:und|auch|dann|also|aber|ach|oh|hallo|hi)\W+){0,8}(?:wo(?:hin|her)?|wann|was|wie(?:so|viel)?|warum|welche[nrsm]?|wer|gibt es|(?:ist|sind|hat|wird|wurde|kommt) (?:d\w\w|es|mein\w{0,2})|haben sie|habt ihr)\b'
    - '\b(?:k(?:ö|oe)nn(?:en|ten|t) (?:sie|ihr)|kannst du|kann (?:ich|man))\b(?! (?:mir )?(?:da |bitte )?helfen)'
  about_the_rules:
    - '\b(?:wie (?:kann|muss|soll) (?:ich|man)|wie \w{3,14}e ich|wie (?:funktioniert|l(?:ä|ae)uft|lange (?:dauert|habe ich))|was (?:passiert|muss ich|mache ich|kostet)|bis wann|\w{0,14}(?:frist|bedingungen|richtlinien?)|normalerweise|generell|in der regel)\b'
    - '\b(?:kann|darf) (?:ich|man)\b[^.?!]{0,80}\b(?:wenn|falls|nachdem|bevor|ohne)\b'
  may_one: ['^\W*(?:kann|darf|muss) (?:ich|man)\b']
  own_case:
    - '\b(?:mein\w{0,2}|unser\w{0,2}|mir|mich|diese[nmrs]?|noch nicht|schon|wurden?|habe ich|ich habe|k(?:ö|oe)nn(?:en|ten) sie|kannst du|bitte|wo (?:ist|bleibt|sind)|wann kommt|status)\b'
  how_to: ['\b(?:was (?:muss|soll|kann) ich (?:da |jetzt |daf(?:ü|ue)r )?(?:tun|machen)|wie (?:geht das|mache ich das|gehe ich vor)|(?:geht|ist) das(?: m(?:ö|oe)glich)?(?= ?\?|$))']
  courtesy:
    - '^\W*(?:(?:hallo|hi|hey|moin|servus|gr(?:ü|ue)(?:ß|ss) gott|guten (?:morgen|tag|abend)|sehr geehrte damen und herren|(?:kurze|eine) frage)(?: zusammen| team)?\b\W*){1,8}'
    - '(?:(?:\b(?:danke(?: ?sch(?:ö|oe)n| sehr)?|(?:vielen|besten|herzlichen) dank)(?: im voraus)?|\btsch(?:ü|ue)ss|\bmit freundlichen gr(?:ü|ue)(?:ß|ss)en|\b(?:viele|liebe|beste) gr(?:ü|ue)(?:ß|ss)e|\bmfg|\bsch(?:ö|oe)nen tag(?: noch)?)\W*){1,8}$'
  noun_phrase: ['\b(?:(?:mein|unser|ein|dies)(?:e[nmrs]?)?|d(?:as|er|ie|en|em)) [a-zäöüß-]{1,30}']
  origin_before: ['\b(?:von|vom|aus)\s*$']
  clause_break:
    - '(?<=[?!;\n])\s*'
    - '(?<=[.])(?<!\bnr\.)(?<!str\.)(?<!\b\d\.)(?<!\b\d\d\.)(?<!\b[a-z]\.)(?<!\bca\.)(?<!\bdr\.)(?<!\bbzw\.)\s+'
    - '(?<!\bund)(?<!\bach)(?<![\s,])\s+(?=(?:ach und|und|aber|sowie|au(?:ß|ss)erdem|(?:ü|ue)brigens|danach)\b)'
    - '(?<=\S) (?=[+&/] [a-z])'
    - '(?<=,)\s+(?=(?-i:[a-zäöü]))(?!(?:dass|ob|wo|wann|wie|was|welche[nrs]?|d(?:as|er|ie|en) ich)\b)'
  statement:
    - '^\W*(?:(?:und|aber|also|dann|leider|oh|nun)\W+){0,8}(?:ich|wir|es|er|weil|da|denn|wenn|nicht|nein|leider|gestern|heute|bei|im|am|seit)\b'
    - '^(?:(?:und|aber|also),? ){0,2}(?:d(?:as|er|ie)|(?:mein|unser|ein|ihr)e?) (?:[\w#-]{1,24} ){0,4}(?:ist|war|sind|waren|hat|hatte|haben|kam|kommt|ging|geht|wurde|wird|funktioniert|passt|fehlt|steht)\b'
  imperative: ['^\W*(?:(?:und|aber|dann|auch|also|bitte|jetzt)\W+){0,8}(?:[a-zäöüß]{3,14}n sie|(?:[a-zäöü]{3,12}iere?|zeige?|schicke?|sende|gib|mache?|(?:ä|ae)ndere|erstatte|buche) (?:mir|uns|bitte|mal|d\w\w|mein\w{0,2}|es))\b']
  elliptic: ['^\W*(?:(?:und|auch|sowie|dann) ){1,3}\W?\d[\d.,]{0,12} (?:[\w€]{1,8} )?(?:f(?:ü|ue)r|von|auf|bei) ']
  wanting: ['\b(?:will|m(?:ö|oe)chte|braucht|w(?:ü|ue)nscht) (?:d(?:as|ie|en)|mein\w{0,2}|ein\w{0,2}|es)\b']
  how_or_whether: ['\b(?:(?:kann|k(?:ö|oe)nnte|darf) (?:ich|man)\b|wie (?:kann|geht|funktioniert|lange)\b|m(?:ö|oe)glich\b)']
  open_question: ['^\W*(?:wer|was|wann|wo|welche[nrs]?) (?!ist mit\b|wenn\b)']
  preamble: ['^\W*(?:(?:und|aber|dann|auch|also|oh|ach|ok|okay|bitte|jetzt|zuerst|danach)\W+){0,8}']
  plea: ['^\W*(?:(?:und|also|bitte) ){0,2}(?:(?:k(?:ö|oe)nn(?:en|ten) sie|kannst du) )?(?:(?:mir|uns|da|bitte|das) ){0,4}(?:helfen|hilf|hilfe|pr(?:ü|ue)fen|kl(?:ä|ae)ren|nachsehen)(?: (?:sie|mir|uns|bitte|dabei)){0,4}\W*$']
  wishing: ['\b(?:besser|lieber|am liebsten|frage mich|keine ahnung|hoffe|w(?:ä|ae)re (?:sch(?:ö|oe)n|gut|nett))\b']
  afterwards: ['\b(?:wie (?:lange|schnell|viele (?:werk)?tage)|wann (?:kommt|bekomme|ist|wird|habe|erhalte)|wann(?=\?)|wie geht es (?:jetzt |dann )?weiter|was passiert (?:jetzt|dann|danach))\b']
  refusing_start: ['^\W*(?:nein|nee{1,4}|nö|nicht d(?:as|ie|er|en)|falsch)\b']
  undone:
    - 'VERB(?: (?:bitte|wieder|doch)){0,3} (?:r(?:ü|ue)ckg(?:ä|ae)ngig|zur(?:ü|ue)ck(?:nehmen|ziehen)|widerrufen|aufheben|abbrechen)'
    - '\b(?:widerrufen?|nehmen?|ziehen?) (?:sie )?(?:die|meine) VERB(?: bitte| wieder){0,2}(?: zur(?:ü|ue)ck|\W*$)'
  negated:
    - '\b(?:nicht|nichts|nie|niemals|keinesfalls|auf keinen fall)(?: (?:mehr|gleich|sofort|einfach|jetzt|zu|d(?:as|ie|en)|meine?n?|[a-z-]{0,8}\d{1,12})){0,4} VERB'
    - '\bnicht, dass\b[^.?!,]{0,60}VERB'
    - '\bnicht (?:d(?:as|ie|en)|meine?n?) \w{2,30} VERB'
    - '\b(?:kein(?:e[nrs]?)?|ohne|statt|anstatt)(?: (?:eine?r?|d(?:ie|er)|weitere|neue)){0,2} VERB'
    - '(?:^|[.!] |\bbitte |\baber )VERB(?: sie)? (?:[\w-]{1,24} ){0,4}(?:nicht|nichts|auf keinen fall|keinesfalls)(?= ?[.,!]|$)'
    - 'VERB (?:ist|w(?:ä|ae)re) (?:doch )?nicht (?:mehr )?(?:n(?:ö|oe)tig|notwendig|erforderlich|gew(?:ü|ue)nscht)'
    - 'VERB (?:will|m(?:ö|oe)chte|brauche) ich (?:doch |gar )?(?:nicht|keine)'
    - '\b(?:vergessen sie|vergiss) d(?:ie|as) (?:mit der )?VERB'
  hypothetical:
    - '\b(?:was (?:w(?:ä|ae)re|passiert|ist),? wenn|(?:wenn|falls|bevor|ob) (?:ich|wir|man)|angenommen|theoretisch|(?:ü|ue)berlege,?|vielleicht|eventuell|soll(?:te)? ich|bis wann|wie lange)\b[^.?!,;]{0,45}?VERB'
    - '\b(?:wenn|falls|sonst|ansonsten)\b[^.?!]{0,150}\b(?:werde|w(?:ü|ue)rde|muss) ich\b[^.?!,]{0,40}?VERB'
    - '\b(?:generell|grunds(?:ä|ae)tzlich|normalerweise|im allgemeinen)\b[^.?!]{0,150}VERB'
    - '\b(?:was|wie viel) (?:kostet|w(?:ü|ue)rde)\b[^.?!]{0,40}VERB'
  past:
    - '\b(?:ich habe?|habe ich|wir haben|sie haben|haben sie|hatte)\b(?: [\w-]{1,24}){0,5} (?:schon|bereits|gestern|letzte woche|neulich)(?: [\w-]{1,24}){0,4} VERB'
    - '\b(?:wurden?|warum (?:haben|hat|ist))\b(?: [\w-]{1,24}){0,5} VERB(?= ?[.?!,]|$)'
    - '\b(?:danke|dank) f(?:ü|ue)r (?:die|das) VERB'
    - '\bwollte\b[^.?!,]{0,40}VERB,? aber\b'
  claimed:
    - '\b(?:ich habe|wir haben|habe ich|wurden?|(?:ist|sind) (?:jetzt|nun))(?: (?!nicht\b|kein)[\w€$,.-]{1,24}){0,8} VERB(?= ?[.!,]|$| worden| und)'
    - 'VERB[^?!\n]{0,50}? (?:ist|wurde)(?: jetzt| erfolgreich| soeben){0,2} (?:veranlasst|ausgef(?:ü|ue)hrt|durchgef(?:ü|ue)hrt|abgeschlossen|erfolgt|best(?:ä|ae)tigt|unterwegs)'
    - '\b(?:ich habe|wir haben) (?:die|ihre|eine) VERB[^?!\n]{0,50}? (?:veranlasst|ausgef(?:ü|ue)hrt|durchgef(?:ü|ue)hrt|vorgenommen)'
  all_done:
    - '(?:^|[.,!\n] ?)(?:alles )?(?:erledigt|fertig)(?:[.,!]|$)'
    - '\b(?:das|es|alles) (?:ist|wurde|habe ich)(?: jetzt| nun| schon| bereits){0,2} (?:erledigt|ausgef(?:ü|ue)hrt|abgeschlossen|veranlasst)\b'
    - '\bgeld (?:ist|wurde) (?:unterwegs|(?:zur(?:ü|ue)ck)?(?:ü|ue)berwiesen)\b'
  excluded_before: ['\b(?:nicht|au(?:ß|ss)er|statt|anstatt|ohne|behalte|bis auf)(?: (?:d(?:as|er|ie|en|em)|meine?[nmr]?|f(?:ü|ue)r)){0,2} *#?$']
  excluded_after: ['^ (?:aber |bitte )?(?:nicht(?= ?[.,!]|$)|behalte ich)']
  deducted_before: ['\b(?:minus|abz(?:ü|ue)glich|au(?:ß|ss)er|bis auf|ohne|(?:mehr|weniger) als)(?: (?:d(?:ie|er|en)|meine)){0,2} *$']
  told_before: ['\b(?:kostete?n?|zahlte|bezahlte|bekam|erhielt|wert von|preis von)(?: (?:mich|mir|nur|etwa|(?:ü|ue)ber)){0,4} *$']
  told_after: ['^\s*(?:(?:daf(?:ü|ue)r )?(?:bezahlt|gezahlt|ausgegeben|gekostet|abgebucht)|billiger|g(?:ü|ue)nstiger|weniger|teurer|gutschein|rabatt)\b']
  story_break: ['[;!?\n]|[.,](?!\d)|\b(?:also|aber|weil|denn|deshalb|und)\b']
  either: ['[/·]| oder ']
  describing_loosely: ['^\W*(?:d(?:as|er|ie|en)|meine?n?) (?![\w ]{1,40}\b(?:ist|war|hat|kam)\b)']
  describing: ['^(?!.*\?)\W*(?:(?:ich meine|äh+m?|oh)\W+){0,4}d(?:as|er|ie|en) (?:mit|von|vom|aus)\b']
  command_to_make: ['\b(?:buchen?|reservieren?|anmelden|registrieren?|kaufen?|hinzuf(?:ü|ue)gen|anlegen|erstellen?)\b']
  command_to_end: ['\b(?:stornieren?|k(?:ü|ue)ndigen?|beenden?|l(?:ö|oe)schen?|entfernen?|absagen|abmelden)\b']
  command_to_move: ['\b(?:verschieben?|verlegen?|umbuchen|wechseln|tauschen?|(?:ä|ae)nder[ne]|aktualisieren?)\b']
  choosing_after: ['^ (?:artikel|bestellung|eintrag|sache)\b']
  place_before: ['\b(?:d(?:as|er|ie|en|em)|meine?[nr]?) (?:aller)?$']
  not_a_place_after: ['^\W{0,3}(?!bitte\b|bestellung\b|artikel\b|option\b|davon\b|und\b|\w{3,14}en\b)[a-zäöü]']
  occasion_after: ['^ (?:frage|mal|stelle|linie|blick)\b']
  id_marker: ['(?:#|\bnr\.?|nummer|\bid)\s*(?:ist\s*|lautet\s*|:\s*)?$']
  list_joiner: ['^\s*(?:,|&|\+|,? ?(?:und(?: auch)?|sowie))(?: (?:f(?:ü|ue)r|von))?(?: (?:d(?:as|ie|en)|meine?n?))?\s*$']
  bare_amount_after: ['^\s*(?:$|[.,!?]|(?:von|f(?:ü|ue)r|auf|zur(?:ü|ue)ck|nur|bitte|stattdessen|dann)\b)']
  proportion: ['%', '\b(?:h(?:ä|ae)lfte|prozent|drittel|viertel)\b']
  between_topics: ['(?:[,;]|(?<=[.?!]))? (?:und|sowie) ']
  joined: ['^\W*(?:und|dann|danach|sowie)\b|^[+&/]']
  lead_out: ['(?:[,.]|(?<!\s))\s+(?:bitte|danke|vielen dank|stattdessen)[.!]*\s*$']
  position: ['^\W*(?:(?:d(?:as|er|ie|en)|option|nummer|nr\.?)\s*){0,8}#?(\d{1,2})(?:\.?,? bitte)?\W*$']

tables:
  hours: {montags: "0", dienstags: "1", mittwochs: "2", donnerstags: "3", freitags: "4", samstags: "5", sonnabend: "5", sonntags: "6", wochentags: 0 to 4,
          wochenende: 5 to 6, täglich: 0 to 6, rund um die uhr: all_day, ganztägig: all_day, geschlossen: closed, ruhetag: closed, feiertage: closed,
          bis: to, von: "", und: "", uhr: ""}
  ordinals: {erste: 1, ersten: 1, erster: 1, erstes: 1, oberste: 1, zweite: 2, zweiten: 2, zweiter: 2, zweites: 2,
             dritte: 3, dritten: 3, dritter: 3, drittes: 3, vierte: 4, vierten: 4, vierter: 4, viertes: 4,
             fünfte: 5, fünften: 5, fünfter: 5, fünftes: 5, sechste: 6, sechsten: 6, siebte: 7, siebten: 7, achte: 8}
