# Model-written. The English file explains the keys.
patterns:
  sample_questions:
    - '\b(?:beispiel(?:an)?fragen?|typische fragen|(?:an)?fragen wie)\b'
  for_example:
    - '\b(?:z\. ?b|zum beispiel|beispiele?|etwa|oder|und)\b'
  worded_as_asked:
    - '^(?:wann|wo|wie|wer|warum|welche[mnrs]?|ist|sind|kann|kannst|können|habe|gibt|ich|bitte|zeige?|sende|schicke?|suche) \S'
  reports_success:
    - '\b(?:erfolgreich|erledigt|gesendet|versendet|verschickt|erstellt|angelegt|gespeichert|gelöscht|gebucht)\b'
  reports_failure:
    - '\b(?:fehl\w{0,12}|nicht|nichts|kein\w{0,2}|ungültig\w{0,2}|abgelehnt|verweigert|bereits|ausstehend|antwort|ergebnis)\b'
