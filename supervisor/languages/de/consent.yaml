# Written by a language model, and not reviewed by a native speaker. The keys are those of en/consent.yaml.
# No veto here may be an English word, since the reservations of every language are looked for after a yes.
word: '[^\W\d_]+'
friendly: '[👍🙏🙂😊☺😀😃😁👌✅✔❤]|[:=]-?[)D]'
deed_at: -1
either: " oder "
towards: [an, auf, nach, zu]
joiner: '(?:ach,? )?(?:und|außerdem|ausserdem|übrigens|zusätzlich)\b'
contrast: 'aber\b'
every: [beide, beides, alle, alles, alle beide, alle drei]
same:
  erstatten: [erstatte, erstattung, zurückerstatten, rückerstattung]
  stornieren: [storniere, stornier, stornierung]
  kündigen: [kündige, kündigung]
  ändern: [ändere, änderung]
  buchen: [buche, buchung, reservieren]
  reservieren: [reserviere, reservierung, buchen]
  senden: [sende, schicken, schick, schicke]
  schicken: [schick, schicke, senden, sende]
  überweisen: [überweise, überweisung]

rules:
  veto: [<question>, <reservation>]
  reservation: [<negation>, <condition>, <delay>, <change>, <irony>]
  question:
    - wann | wo | warum | wieso | weshalb | wie | wer | welche | welcher | welches | wieviel | ob | oder
    - ist das (richtig | korrekt | ok | okay | sicher | so | in ordnung) | (können | könnten | würden | sind) sie | kannst du
    - (kann | soll | muss) ich
  negation: [nein | nee | nö | nicht | nichts | nie | niemals | kein | keine | keinen | keinesfalls | ohne | außer | jein]
  condition:
    - wenn | falls | sofern | solange | vorausgesetzt | aber | nur | sonst | allerdings | jedoch | obwohl
    - vielleicht | eventuell | wahrscheinlich | vermutlich | wohl | eigentlich | glaube | denke | theoretisch
  delay: [später | morgen | nachher | erst | zuerst | vorher | bevor | nachdem | sobald | warte | warten | augenblick | überlegen]
  change: [stattdessen | statt | anstatt | sondern | lieber | andere | anderen | anderes | anders | korrigieren]
  irony: [na (ja | toll | super) | naja | ja ja | jaja | von wegen | (ach | oh) ja klar]
  idiom: [kein (problem | thema) | warum nicht | wie (besprochen | gewünscht | vorgeschlagen | beschrieben) | nur zu | guten morgen]

  "yes":
    - <opening>* [bitte] <assent> (<assent> | <more>)* <courtesy>*
    - <opening>* <satisfied> <opening>* <command> <more>*
  satisfied: [dann | verstanden | verstehe | in dem fall]
  command:
    - "[bitte] [<object> | das | es | {every}] <how>* ({deed} | ausführen | durchführen | veranlassen)"
    - "[bitte] {deed} sie [mir] <how>* (<object> | das | es | {every}) <how>*"
    - sie (können | dürfen) [<object> | das | es] <how>* {deed}
  how: [bitte | so | jetzt | gleich | sofort | gerne | gern | einfach | ruhig | genau so]
  receipt: [(ah | aha | ach | ach so | achso | oh) <noted> <noted>* | <noted>* (tschüss | tschüs | ciao) <noted>*]
  acknowledgement: [<noted> <noted>*]
  noted:
    - <opening> | <courtesy> | <ok> | <praise> | passt
    - (das ist | klingt | das klingt) [<very>] (gut | <praise>)
  outright:
    - <plain_yes> | <going_on> | natürlich | selbstverständlich | auf jeden fall | unbedingt | korrekt
    - bestätige | bestätigt | bestätigen | einverstanden | stimme zu
  plain_yes: [ja | jaa | jawohl | jawoll | jo | joa | jep | jepp | jup | jupp | jap | japp | j]
  filler: [klar | genau | richtig | jo | joa | sicher]
  opening: [oh | ah | also | gut | sehr gut | schön | na gut | na dann | hallo | <satisfied> | <thanks>]
  assent: [<yes_word>, <it_is_right>, <go_ahead>]
  ok: [ok | okay | oki | okey | alles klar | in ordnung | geht klar | geht in ordnung]
  praise: [perfekt | super | prima | wunderbar | ausgezeichnet | klasse | bestens | top]
  yes_word:
    - <plain_yes> | <ok> | [na] klar | sicher | natürlich | selbstverständlich | auf jeden fall | unbedingt | absolut | definitiv
    - "[sehr] (gern | gerne) | [ganz] genau [so] | perfekt | prima | wunderbar | ausgezeichnet | abgemacht | bestätigt | bestätigen"
    - "[ich bin [damit]] einverstanden | [hiermit] (ich bestätige | bestätige [ich]) [das | es | <object>] | ich stimme [dem] zu"
  it_is_right:
    - "[<subject_is>] <very>* (richtig | korrekt) [so]"
    - <subject_is> [so] <very>* (gut | in ordnung | ok | okay | <praise>) [so] [für mich]
    - "[das | alles | die angaben] (stimmt | stimmen | passt | passen) [alles] [genau] [so] [für mich | mir]"
    - "[das] (klingt [<very>] gut | sieht [<very>] gut aus | hört sich [<very>] gut an)"
    - genau das (will | möchte | wollte | meinte | brauche) ich | so (ist es | passt es | machen wir es | machen wir das) [richtig | gut]
  subject_is: ["(das | es | alles) (ist | wäre) [alles] | die (angaben | daten) sind"]
  very: [alles | sehr | ganz | völlig | genau | absolut | vollkommen]
  go_ahead: ["[bitte] <going_on>"]
  going_on:
    - (machen sie | mach | macht | tun sie | tu) <how>* (das | es) <how>* | machs | [das] [so] machen | nur zu | leg los | legen sie los
    - los [gehts] | fahren sie [bitte] fort | fortfahren | führen sie (das | es) <how>* (aus | durch) | ausführen | durchführen
    - ich bitte darum | (sie können | du kannst) (das | es) <how>* (machen | tun | ausführen)
  more:
    - <courtesy> | <command> | [für] {every} | <how> | <praise> | [sehr] gut | dann | doch | mach | warum nicht | leider | {value}
    - das (will | möchte) ich | ich (will | möchte) (das | es | <object>) | ich bin [mir] [ganz] sicher
    - wie (besprochen | gewünscht | vorgeschlagen | beschrieben) | (<sum> | {value}) (ist (richtig | korrekt) | stimmt | passt)
  object:
    - "[der | die | das | den | mein | meine | meinen | diese | diesen] ({noun} | {deed}) [{value}]"
    - "{value} | [die] <sum> | [der | die | das | den | mein | meine | meinen] {thing}"
  sum: ["{currency} {amount} | {amount} [{currency}]"]
  courtesy: ["<thanks> | bitte | kein (problem | thema) | endlich | [einen] schönen (tag | abend) [noch] | das (wars | ist alles | wäre alles) | tschüss"]
  thanks:
    - "[und] (danke [schön | sehr | dir | ihnen] | dankeschön | (vielen | besten | herzlichen | lieben) [lieben] dank | merci) [für (die | ihre | deine) [schnelle] (hilfe | mühe | geduld)]"

  "no":
    - <hesitation>* <refusal> (<refusal> | <no_more>)*
  hesitation: [oh | ach | äh | ähm | hm | hmm | also | moment | sorry | entschuldigung | ok | okay | bitte | danke | dann]
  refusal:
    - nein | nee | ne | nö | auf [gar] keinen fall | keinesfalls | niemals | ablehnen | ich lehne [das] ab
    - (lieber | besser | doch | doch lieber | bitte | jetzt | noch | heute | natürlich | bloss | eher) nicht
    - "[<object> | das] [bitte] [doch] nicht ({deed} | machen | ausführen) | (machen sie | tun sie | mach | tu) (das | es) [bitte] nicht"
    - (ich (will | möchte | brauche) (das | es | <object>) | das (will | möchte | brauche) ich) [doch] nicht [mehr]
    - <letting_go>
  letting_go:
    - (vergiss | vergessen sie) (es | das) | (lass | lassen sie | lassen wir) (es | das) [sein | gut sein | so | bleiben] | [ist] egal
    - "[das] hat sich erledigt | nicht [mehr] nötig | ich (habe | hab) es mir anders überlegt | ich behalte (es | sie | ihn | <object>) [doch]"
    - stopp | stop | weder noch | (keins | keines | keine | nichts) davon
  no_more: [<thanks> | bitte | sorry | trotzdem | schon gut | passt schon]
  never_mind:
    - (<hesitation> | <refusal>)* <letting_go> (<refusal> | <no_more>)*
  stopping: [stornieren | abbrechen | kündigen | beenden | zurückziehen | widerrufen | absagen | stoppen]
  not_stopping: [nicht <stopping>]
  call_off:
    - (<hesitation> | <refusal>)* [das | <request>] [bitte] (abbrechen | abbruch | stornieren | zurückziehen) <no_more>*
  withdrawal:
    - (<hesitation> | <refusal>)* [ich (möchte | will)] ([<request>] [bitte] zurückziehen | <request> [bitte] (stornieren | abbrechen | zurücknehmen)) <no_more>*
    - (<hesitation> | <refusal>)* (ich ziehe | ziehen sie) <request> [bitte] zurück <no_more>*
  request: ["[meine | meinen | die | den] (anfrage | antrag)"]
