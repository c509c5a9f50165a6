# Written by a language model. The keys are those of en/usage.yaml.
patterns:
  usage_not_when:
    - '\b(?:nicht|nie|niemals|keinesfalls)(?: zu| dafür| dazu)? (?:verwende|benutze|nutze|aufrufe|aufzurufe|einsetze|einzusetze|gedacht|geeignet|zuständig|vorgesehen)'
    - '\b(?:verwende|benutze|nutze|rufe?|nimm|gilt|eignet sich)(?:n sie)?(?: (?:es|sie|ihn|dies\w{0,2}|das|die)(?: (?:tool|werkzeug|funktion))?)? (?:nicht|nie|niemals)\b'
    - '(?:^|\(|\b(?:aber|jedoch|und|ist) )(?:nicht|nie|niemals)(?: aber| jedoch)?,? (?:für|bei|wenn|falls|zu[mr]?|um|nach|vor)\b|^außer\b'
    - '\b(?:stattdessen|ungeeignet|ander\w{1,2} (?:tool|werkzeug|funktion))\b|\bdeckt\b[^.]{1,80}\bnicht ab\b|\b(?:beantwortet|behandelt) keine\b'
    - '^(?:für|bei|dafür|wenn)\b[^.]{1,160}\b[a-z0-9]{1,30}_\w'
  usage_when:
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
