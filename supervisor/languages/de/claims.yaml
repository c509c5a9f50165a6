# What a model may say of its own tools. The English file explains it.
patterns:
  claims_to_have_looked:
    - '\b(?:meine|unsere) (?:suche|recherche|abfrage|pr(?:ü|ue)fung)\b|\bblick (?:in|ins|auf)\b[^,]{1,40}\b(?:zeigt|verr(?:ä|ae)t|ergab)'
    - '\b(?:ich habe?|habe? ich|wir haben|haben wir)\b[^.]{0,100}\b(?:(?:durch|nach|ge|heraus)(?:ge)?sucht|nachge(?:sehen|schaut|schlagen|lesen)|ge(?:pr(?:ü|ue)ft|checkt|schaut)|(?:ü|ue)berpr(?:ü|ue)ft|kontrolliert|recherchiert|ab(?:gerufen|gefragt)|(?:an|ein|durch)ge(?:sehen|schaut))\b'
    - '\b(?:laut|gem(?:ä|ae)(?:ß|ss)|nach) (?:\w{1,12} )?(?:system|unterlagen|daten|datenbank|aufzeichnungen|wiki|dokumentation|suche|recherche|pr(?:ü|ue)fung|durchsicht|sendungsverfolgung)\b'
    - '\b(?:suche|recherche|abfrage|pr(?:ü|ue)fung|system|unterlagen|wiki|datenbank) (?:zeig|ergab|ergibt|hat|sagt|steht|liefert)'
  claims_a_finding:
    - '\b(?:gefunden|f(?:ü|ue)ndig|ausfindig|entdeckt)\b|\bich sehe,? (?:dass|ihre|eine?|die|hier)|\bwie ich sehe\b|\bhier (?:ist|sind) (?:ihre|deine|die (?:ergebnisse|treffer|seite))'
  claims_none:
    - '\b(?:es gibt|gibt es|sie haben|haben sie|du hast|wir (?:haben|f(?:ü|ue)hren)|ich (?:sehe|finde)|(?:sehe|finde) ich|lieg(?:t|en)|existier(?:t|en)|besteh(?:t|en))\b[^.,]{0,60}\b(?:keine?[nrs]?|nichts)\b(?! (?:grund|eile|problem|zugriff|sorge))'
    - '\b(?:keine?[nrs]?|nichts?)\b[^.,]{0,60}\b(?:gefunden|finden|vorhanden|hinterlegt|verzeichnet|gespeichert|treffer)\b|\b(?:gibt es|existiert|existieren)(?: \w{1,12}){0,2} nicht\b'
  claims_the_whole:
    - '\b(?:weitere|andere|mehr)\b[^,]{0,60}\b(?:nicht|keine)\b|\bende der liste\b'
    - '\b(?:alle[ns]?|s(?:ä|ae)mtliche[nr]?|insgesamt|gesamt\w{0,12}|vollst(?:ä|ae)ndig\w{0,2}|komplett\w{0,2}|einzige[nrs]?|nie|niemals|keine[rs]? (?:weitere|andere|davon|der|ihrer)\w?|mehr gibt es nicht|das war.?s)\b'
    - '\b(?:sie haben|du hast|es gibt|es sind|wir haben|nur|genau)(?: \w{1,10})? (?:\d|(?:zwei|drei|vier|f(?:ü|ue)nf|sechs|sieben|acht|neun|zehn|zwanzig|f(?:ü|ue)nfzig)\b)'
    - '\b(?:g(?:ü|ue)nstigst|billigst|teuerst|(?:ä|ae)ltest|gr(?:ö|oe)(?:ß|ss)t|kleinst|h(?:ö|oe)chst|niedrigst)e[nrs]?\b'
  claims_nothing:
    - '\b(?:sobald|wenn|nachdem|bevor) (?:ich|wir)\b[^,]{0,80}'
    - '\bnicht (?:\w{1,10} )?(?:alle[ns]?|vollst(?:ä|ae)ndig\w{0,2}|komplett\w{0,2})\b'
