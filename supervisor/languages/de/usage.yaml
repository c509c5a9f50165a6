# Written by a language model. The keys are those of en/usage.yaml.
patterns:
  usage_not_when:
    - '\b(?:nicht|nie|niemals|keinesfalls)(?: zu| dafür| dazu)? (?:verwende|benutze|nutze|aufrufe|aufzurufe|einsetze|einzusetze|gedacht|geeignet|zuständig|vorgesehen)'
    - '\b(?:verwende|benutze|nutze|rufe?|nimm|gilt|eignet sich)(?:n sie)?(?: (?:es|sie|ihn|dies\w{0,2}|das|die)(?: (?:tool|werkzeug|funktion))?)? (?:nicht|nie|niemals)\b'
    - '(?:^|\(|\b(?:aber|jedoch|und|ist) )(?:nicht|nie|niemals)(?: aber| jedoch)?,? (?:für|beim?|wenn|falls|zu[mr]?|um|nach|vor)\b|^außer\b'
    - '\b(?:stattdessen|ungeeignet|(?:ander|eigen|separat)\w{1,2} (?:tool|werkzeug|funktion|dienst))\b|\bdeckt\b[^.]{1,80}\bnicht ab\b|\b(?:beantwortet|behandelt) keine\b'
    - '^(?:für|bei|dafür|wenn)\b[^.]{1,160}\b[a-z0-9]{1,30}_\w'
    - '\bkann (?:es|das tool|sie) (?:nicht|keine)\b|^(?:es |das tool )?(?:(?:kann|darf) (?:nicht|nie|niemals|keine)|(?:kennt|liefert|zeigt|enthält) keine)\b|\b(?:ist|sind) (?:ausgeschlossen|ausgenommen|nicht (?:abgedeckt|enthalten))|\bwerden nicht (?:unterstützt|behandelt|abgedeckt)'
  usage_when:
    - '\b(?:sinnvoll|passend|passt|ideal|richtig\w{0,2}|hilft|hilfreich|nützlich|dient|einsatz|anwenden|wählen?)\b[^.]{0,30}\b(?:wenn|falls|sobald|beim?|für|zu[mr])\b'
    - '\b(?:verwende[nt]?|benutzen?|nutzen?|aufrufen|aufzurufen|einsetzen|einzusetzen|nimm|gedacht|geeignet|nützlich|hilfreich|zuständig|eignet sich|genutzt|aufgerufen|rufe?n?)\b[^.]{0,40}\b(?:wenn|falls|sobald|bei|für|um|zu[mr])\b'
    - '^(?:nur )?(?:für|bei|wenn|falls|sobald)\b|\b(?:verwenden|benutzen|nutzen|aufrufen|einsetzen)[.!,;]?$|\b(?:für|bei|beantwortet) (?:an)?fragen\b'
    - '\b(?:wenn|falls|sobald)\b[^.]{1,100}\b(?:fragt|fragen|möchte|will|braucht|wünscht|meldet|bittet|sucht)\b'
  usage_turn:
    - '(?:,| -) (?=(?:aber |jedoch |und )?(?:nicht|nie|niemals|außer)\b)| (?=(?:aber|und) (?:nicht|nie) (?:für|bei|wenn)\b)|, (?=sondern\b)'
  usage_when_title:
    - 'wann(?: (?:zu )?(?:verwenden|nutzen|benutzen))?|(?:verwenden|nutzen|benutzen),? (?:wenn|bei|für)|verwendung|einsatz|anwendungsf(?:all|älle)|geeignet für'
  usage_not_when_title:
    - 'wann nicht(?: (?:zu )?(?:verwenden|nutzen|benutzen))?|nicht (?:verwenden|nutzen|benutzen|geeignet)(?:,? (?:wenn|bei|für))?|nicht (?:für|bei)'
  usage_opening:
    - '(?-i:Verwenden?|Nutzen?|Benutzen?|Nicht|Niemals|Nur)\b'
  usage_abbreviation:
    - '\b(?:z|z\. ?b|d|d\. ?h|u|u\. ?a|bzw|ggf|inkl|nr|ca)\.$'
  usage_filler:
    - 'de[rnms]|die|das|dass|k?ein(?:e[rnms]?)?|(?:dies|jen|jed|all|ander|einig|manch|solch|welch|sein|ihr|unser|viel|mehrer|eigen)(?:e[rnms]?)?|es|er|sie|ihn|ihm|man|du|wir|sich|was|wer|wie|wo|wann|etwas|nichts|jemand|irgend\w{1,8}|mehr'
    - 'und|oder|aber|wenn|falls|sobald|sofern|soweit|ob|als|um|zu[mr]?|für|von|vom|mit|ohne|bei|beim|nach|aus|auf|ab|an|am|im|über|durch|rund|je|vor|zurück|her|da(?:für|zu|mit|nach|von|rum|bei|nn)|nicht|nie|niemals|immer|nur|auch|sonst|ansonsten|andernfalls|bitte|jederzeit|manchmal|gegebenenfalls|ggf|usw|bzw|einfach|schnell|gut|wirklich|unbedingt|gerade|bereit|bezüglich|stattdessen'
    - 'ist|sind|sein|wird|werden|wurde|hat|haben|kann|können|soll(?:te|en)?|muss|müssen|darf|will|möchten?|gibt|tut|tun|lässt|arbeitet|besser|beste[rnms]?|hilft|nimmt|liest|trifft|weiß|besteht'
    - '(?:un|ir)?(?:nötig|notwendig|erforderlich|passend|geeignet|relevant|sinnvoll|nützlich|hilfreich|angebracht|angemessen|zutreffend|entsprechend|allgemein|verschieden|divers|sonstig|übrig|weiter|bestimmt|jeweilig|zugehörig|wichtig|möglich|verfügbar|aktuell|clever|praktisch|intern|zuständig|gewünscht|benötigt|angefragt|angefordert|beliebig|klar|sicher)(?:e[rnms]?)?'
    - '(?:ab|auf|aus|an|durch|nach|ein|zurück)?(?:ge|zu)?(?:ruf|hol|such|find|liefer|zeig|geb|les|lad|lud|prüf|schlag|schläg|schau|list|ermittel|stell|führ|mach|erledig|bearbeit|verarbeit|verwalt|behandel|kümmer|unterstütz|helf|dien|verwend|benutz|nutz|setz|brauch|benötig|frag|beantwort|antwort|wünsch|verlang|wiss|pass|erschein|schein|geh|betreff|entfäll|kommunizier|interagier|verbind|könn|ermöglich|erlaub|biet|greif|ergib)(?:e|t|et|en|n|st)?'
    - '(?:backend|gespräch|kontext|zusammenhang|umständ|absicht|alternative|antwort|information|info|daten|datenbank|system|dienst|service|tool|werkzeug|funktion|hilfsfunktion|hilfe|schnittstelle|nutzer|benutzer|anwender|kunde|kundin|mitarbeiter|mitglied|person|frage|anfrage|abfrage|anliegen|ding|sache|aufgabe|aktion|operation|vorgang|vorgäng|ergebnis|ergebniss|wert|inhalt|angabe|eingabe|auskunft|auskünfte|fall|fäll|situation|bedarf|zweck|zweifel|art|thema|themen|verfügung|verwaltung|verarbeitung|beschreibung|ermessen|sinn|zeit|gelegenheit|bedarfsfall){1,2}(?:e|en|n|s|es|in)?|allerlei'
  usage_facet:
    - '(?:status|stand|zustand|detail|einzelheit|verlauf|historie|verfolgung|sendungsverfolgung|übersicht|überblick|zusammenfassung|fortschritt|eintrag|einträge|datensatz|datensätze|nummer|detailliert|neuest|letzt|vollständig|genau)(?:e|en|n|s)?'
  usage_blur:
    - '(?:bearbeit|verarbeit|verwalt|behandel|kümmer|erledig|verschieden|divers|allgemein|information)\w{0,4}|hilft|daten|infos?|dinge|sachen|alles|rund|tool|werkzeug|funktion|aufgaben'
  usage_opposite:
    - '\bnicht (?:um|nach)\b|\bnichts mit\b|\bkeinen? (?:frage|bezug)|\b(?:anderes als|außer)\b'
  usage_tail:
    - '(?<=\w{4})(?:status|details?|verlauf|historie|verfolgung|übersicht|nummer|daten|informationen|infos?|verwaltung|anfragen?|fragen?)$'
