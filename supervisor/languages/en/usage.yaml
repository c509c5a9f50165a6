# How a tool's description says when to use the tool, and when not to. Written by a language model.
patterns:
  # Each of these two is looked for in one sentence, with its quotations hidden. The first wins.
  usage_not_when:
    - '(?:\bnot|n''t|\bnever|\bcannot|\bavoid)(?: (?:to|be|ever))? (?:us(?:e|ed|ing)|call(?:ed|ing)?|invoke|pick|choose|select|run|meant|intended|designed|suit(?:able|ed)|appropriate|apply|applicable)\b'
    - '(?:^|\(|\b(?:is|it''s|but|and) )(?:not|never|no good) (?:for|when|if|on|to|in|once|after|before|while|the (?:right )?tool)\b'
    - '^(?:but )?(?:avoid|skip|except|unless|excludes?)\b|\b(?:unsuitable|out of scope|wrong tool)\b'
    - '(?:\bnot|n''t|\bcannot) (?:cover|handle|answer|help|support|deal|know|work (?:for|on|with))\b'
    - '\b(?:use|call|see|try|prefer|ask)\b[^.]{1,100}\binstead\b(?! of)|^instead\b|\b(?:another|a different|a separate) (?:tool|function|agent|service)\b'
    - '^(?:for|to|if|when)\b[^.]{1,160}\b(?:use|call|see|try|prefer) (?:the )?`?[a-z0-9]{1,30}_\w|^(?:use|call|see|prefer) (?:the )?`?[a-z0-9]{1,30}_\w{1,60}`?(?: tool)? (?:for|if|when|to)\b'
    - '\b(?:belongs?|go(?:es)?) to `?[a-z0-9]{1,30}_\w|\bleave\b[^.]{1,80} to `?[a-z0-9]{1,30}_\w'
    - '^(?:it|this(?: tool| function)?) (?:can(?:not|''t)|won''t|will not|has no|knows nothing)\b|^(?:can(?:not|''t)|won''t)\b|\b(?:is|are)(?: not|n''t) (?:covered|handled|supported|included|for)\b|\b(?:is|are) (?:excluded|handled (?:by|elsewhere))\b'
  usage_when:
    - '\b(?:tool|function|one|choice|this is|it is|it''s) (?:for|when|to (?:use|call))\b|\b(?:needs?|wants?) this\b|\b(?:handy|relevant|needed|triggered|designed|made|serves|helps|use this|use it)(?: only)? (?:when|whenever|if|for|with|during|while)\b|^(?:only )?(?:when|whenever)\b'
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
  # The next three are matched against one whole word. Any other word tells a model something.
  # Words that would fit any tool.
  usage_filler:
    - 'a|an|the|this|that|these|those|(?-i:[Ii]t)|its|they|them|their|he|she|his|her|you|your|we|our|us|i|me|my|one|ones|own|who|what|whatever|which|how|why|there|here|such|each|every|all|any|some|both|either|more|most|much|many|few|lot|lots|other|others|another|else|elsewhere|rest|same'
    - 'and|or|but|so|if|as|than|then|when|whenever|where|wherever|while|whether|unless|until|once|because|for|of|to|in|into|on|at|by|with|without|from|about|around|up|out|off|over|through|via|per|upon|back|like|not|no|none|never|n|na|tbd|todo|fixme|xxx|placeholder|description|eg|e|g'
    - 'is|are|was|were|be|been|being|has|have|had|having|do|does|did|doing|done|can|cannot|could|may|might|must|should|will|would|(?:is|are|does|do|did|ca|wo|should|has|have)n''t|(?:it|that|there|what|they|you|user|customer|client|member|employee|caller)''(?:s|re)'
    - 'always|only|just|also|too|very|really|usually|generally|normally|often|sometimes|occasionally|anytime|otherwise|instead|please|sparingly|freely|rarely|maybe|perhaps|probably|simply|quickly|easily|properly|correctly|accordingly|appropriately|efficiently|automatically|currently|strictly|absolutely|actually|clearly|well|better|best|good|right|wrong'
    - '(?:un|in|ir|non)?(?:necessary|needed|required|appropriate|applicable|relevant|related|suitable|useful|helpful|specific|specified|available|possible|important|sure|certain|clear|wanted)|general|generic|basic|main|common|usual|normal|simple|handy|smart|clever|powerful|flexible|proper|particular|given|different|additional|further|extra|internal|external|corresponding|respective|desired|underlying|various|several|multiple|miscellaneous|misc|wide|current'
    - '(?:look|get|fetch|retriev|return|giv|provid|show|display|find|search|quer|check|read|load|pull|obtain|access|list|tell|bring|see|view|us|call|invok|run|execut|perform|carr|mak|tak|work|help|assist|support|serv|allow|enabl|let|offer|answer|respond|ask|want|wish|need|requir|request|know|seem|feel|think|deem|fit|suit|interact|communicat|connect|complet|fulfil|accomplish|achiev|overus|misus|warrant|demand|prefer|choos|pick|consider|believ|appear|benefit|aris|com|go|happen|mean|intend|design|avoid|skip|tr|say|talk|mention|depend|decid|handl|manag|process|deal|cover|regard|concern|involv)(?:e|s|es|ed|ing|y|ies|ied|ting|ning)?|appl(?:y|ies)|got|found|meant|said|based'
    - '(?:user|customer|client|member|employee|caller|person|agent|assistant|model|tool|function|helper|utility|wrapper|endpoint|api|system|service|database|db|backend|server|source|table|app|application|platform|lookup|retrieval|input|output|parameter|argument|value|result|response|question|inquiry|case|situation|scenario|circumstance|context|occasion|purpose|reason|way|kind|sort|type|variety|range|thing|task|conversation|chat|dialog|prompt|intent|goal|moment|point|option|alternative|capability|action|operation|matter|topic|issue|problem|content|resource|object|entity|feature|time)s?|people|someone|somebody|anyone|something|anything|everything|nothing|stuff|etc|data|info|information|utilities|inquiries|entities|capabilities|functionality|assistance|management|usage|sense|doubt|judge?ment|discretion|care|caution'
  # Views of one record, which do not set two tools apart.
  usage_facet:
    - 'status(?:es)?|states?|details?|detailed|history|histories|tracking|summary|summaries|overview|progress|records?|entry|entries|logs?|updates|latest|recent|full|complete|whole|id|identifier|number|v|new|old'
  # Beside one of these, a single subject is too little: "Handles orders".
  usage_blur:
    - 'handl\w{1,3}|manag\w{1,5}|process(?:es|ing)?|deals|helps|works|assists|stuff|things?|related|various|data|info|information|tool|function|helper|utility|operations?|tasks?|matters?|everything|anything|something'
  # A `not_when` that may only be the `use_when` turned round. It is looked for anywhere.
  usage_opposite:
    - '(?:\bnot|n''t) (?:about|related|ask|asking|concern)|\b(?:unrelated|other than|nothing to do)\b|\bnon-'
  # What ends a compound without adding to it, and is cut off.
  usage_tail:
    - '(?<=\w{4})(?:info|data)$'
