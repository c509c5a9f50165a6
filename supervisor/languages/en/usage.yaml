# How a tool's description says when to use the tool, and when not to. Written by a language model.
patterns:
  # Each of these two is looked for in one sentence, with its quotations hidden. The first wins.
  usage_not_when:
    - '(?:\bnot|n''t|\bnever|\bcannot|\bavoid)(?: (?:to|be|ever))? (?:us(?:e|ed|ing)|call(?:ed|ing)?|invoke|pick|choose|select|run|meant|intended|designed|suit(?:able|ed)|appropriate|apply|applicable)\b'
    - '(?:^|\(|\b(?:is|it''s|but|and) )(?:not|never|no good) (?:for|when|if|on|to|in|once|after|before|while|the (?:right )?tool)\b'
    - '^(?:but )?(?:avoid|skip|except|unless|excludes?)\b|\b(?:unsuitable|out of scope|wrong tool)\b'
    - '(?:\bnot|n''t|\bcannot) (?:cover|handle|answer|help|support|deal|know|work (?:for|on|with))\b'
    - '\b(?:use|call|see|try|prefer|ask)\b[^.]{1,100}\binstead\b(?! of)|^instead\b|\b(?:another|a different|a separate) (?:tool|function|agent)\b'
    - '^(?:for|to|if|when)\b[^.]{1,160}\b(?:use|call|see|try|prefer) (?:the )?`?[a-z0-9]{1,30}_\w|^(?:use|call|see|prefer) (?:the )?`?[a-z0-9]{1,30}_\w{1,60}`?(?: tool)? (?:for|if|when|to)\b'
    - '\b(?:belongs?|go(?:es)?) to `?[a-z0-9]{1,30}_\w|\bleave\b[^.]{1,80} to `?[a-z0-9]{1,30}_\w'
  usage_when:
    - '(?:^|[,(] ?|\b(?:only|always|please|should|must|can|and|so) )(?:use|call|invoke|run|pick|choose|select|reach for)(?: (?:it|me|this|the)(?: (?:tool|function|one))?)?(?: (?:only|first))? (?:when|whenever|if|for|to|on|in|after|before|once|as soon as|any ?time|as|where|with|at)\b'
    - '\b(?:used|called|invoked|useful|helpful|meant|intended|suitable|suited|best|good|ideal|appropriate|right tool|applies)(?: only)? (?:when|whenever|if|for|to|after|before|once|in case)\b'
    - '\b(?:when|whenever|if|once) (?:the |an? |any )?(?:\w{1,20} ){1,3}(?:asks?|wants?|needs?|requests?|says?|reports?|wish(?:es)?|mentions?|wonders?|would like|is asking|complains?)\b'
    - '^(?:only )?for\b|\b(?:for|answers?) (?:any )?(?:questions|requests|queries|inquiries)\b|\b(?:use|call) (?:it|this)(?: tool| function)?[.!]?$'
  # Where one sentence turns from the one to the other. It is cut at the end of the match.
  usage_turn:
    - '(?:,| -) (?=(?:but |and |though )?(?:not|never|do not|don''t|except)\b)| (?=(?:but|and) (?:not|never|do not|don''t)\b)| (?=\((?:not|never)\b)|, (?=(?:but )?only (?:when|if|for)\b)'
  # Whole headings, without their colon.
  usage_when_title:
    - 'when(?: to (?:use|call)(?: it| this)?(?: tool| function)?)?|use(?: it| this)?(?: tool| function)? (?:when|if|for)|use[ _]when|use cases?|(?:good|best) for'
  usage_not_when_title:
    - 'when (?:not to|to not|to avoid)(?: use| call)?(?: it| this)?(?: tool| function)?|(?:do not|don''t|never) (?:use|call)(?: it| this)?(?: tool| function)?(?: when| if| for)?|not[ _](?:for|when)|avoid(?: when| if| for)?|out of scope'
  # A line that starts so, or follows one that ends so, is a new sentence, though no full stop stands before it.
  usage_opening:
    - '(?-i:Use|Call|Do not|Do NOT|DO NOT|Don''t|Never|Not|Only|Avoid)\b'
  usage_line_end:
    - '[.!?]$'
  usage_abbreviation:
    - '\b(?:e\.g|i\.e|vs|incl|approx|no|cf)\.$'
