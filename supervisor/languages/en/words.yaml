# `words` are regular expressions, each matched between `edges`; `patterns` are matched as they stand.
# Both ignore case. VERB stands for the words that name one action.
# None may take more than linear time, so a group repeats at most 8 times, and a `*` or `+` either ends its pattern or
# can start only where its run of characters does: `(?<!\s)\s+`. supervisor/languages/shapes.py checks this.
script: "[A-Za-z]{2,}"
weight: 1
endings: "(?:ations?|ments?|ing|ed|es|s|e|'s)$"
verbs: {marked_endings: [ed], undoing: {un: undo}}
edges: "(?<![a-z'])(?:WORDS)(?![a-z'])"

words:
  "yes":
    - sure thing|yes|yeah?|yep|yup|ya|y|yes{2,}|sure|ok(?:ay)?|alright|all right|confirm(?:ed)?|i confirm|go ahead
    - go for it|do it|please do|proceed|correct|that'?s (?:right|correct)|absolutely|definitely|of course
    - sounds good|approved?|certainly
  "no":
    - (?:absolutely|definitely|certainly|of course) not
    - no+(?! (?:problem|prob|worries))|nope|nah|n|no way|not now|not yet|not really|decline|reject|negative|don'?t|do not
  replacing:
    - instead|rather|i meant
  connective:
    - along with|together with|followed by|and|but|then|oh|so|ok|okay|first|firstly
  polite:
    - 'please|pls|plz|thanks?(?: you)?(?: so much| very much| a lot)?|thx|ty|cheers|kindly|great|perfect'
    - good|fine|no (?:problem|prob|worries)|for (?:your|the|all your) help
  agreeing:
    - it|that|this|the|my|a|and|i|i'?m|am|i'?d|that'?s|is|want|would|like|to|do|you|can|now|for|of|me|with
    - let'?s
  filler:
    - it|its|it'?s|that|that'?s|this|the|my|a|an|i|i'?m|is|was|one|ones|for|of|on|to|with|me|just|only|do
    - make|be|should|want|please|pls|plz|thanks?|you|ok(?:ay)?|oh|um+|hm+|ah|so|then|now|number|no|not|id
    - can|could|use|change|from|yes|let'?s|say
  correction:
    - 'actually|i meant?|sorry|oops|wait|instead|rather|make (?:it|that)|wrong(?= (?:one|order|number|item|id)\b)|not (?:that|this)(?: one)?|my (?:bad|mistake)'
    - correction|should be|too (?:much|little)
  follow_up:
    - what about|how about|and|also|too|as well|same for
  additive:
    - also|btw|by the way|plus|as well|too(?= *[.?!]|$)|oh and|unrelated|on another note|(?:an)?other (?:thing|question)|one more thing|after that|and then
    - separately|additionally|apart from that|at the same time|almost forgot|furthermore|meanwhile|along with|before you|in addition|moreover|besides|while (?:you'?re|you are|i'?m|i am) (?:at it|here)|on top of that
    - second(?:ly)?
  pronoun:
    - 'it|that one|this one|the same(?: one)?|them|this|that(?= *[?.!,]|$)'
  described_one:
    - ones?|whichever
  denying:
    - "not|never|(?:do|does|did|wo|would|should|could|ca|is|are|was|need|have|has)n'?t|except|yet"
  giving_a_reason:
    - because|since|as (?:the|my|i|it)
  personal:
    - "i|i'?(?:m|ve|d|ll)|me|my|mine|we|our|us|you|your|u|it|this|that|them"
  unreal:
    - would|could|can|still
  wrong_one:
    - (?:wrong|that|this|other|different) (?:one|item|thing)
  singling_out:
    - just|only
  holding_back:
    - keep(?:ing)?|leave|as it (?:is|was)|still (?:want|need)|hold off|not (?:now|yet|today)|forget|never ?mind|(?:is|was) fine
  dearest:
    - (?:most |more )?(?:expensive|pricey)|dear(?:er|est)|pricie(?:r|st)
  cheapest:
    - cheap(?:er|est)?|(?:least|less) expensive
  the_other:
    - '(?:the|my) other(?: one)?'
  both:
    - both|them|those|these|the two
  back_reference:
    - 'it|that|there|those|them|this|which(?= i )'
  asking:
    - "what'?s?|which|who'?s?|when|where'?s?|how|much|are|were|did|does|has|have|will|again|tell|give|got|get|know|exactly|by|at|in|there|they|u"
  part_of_text:
    - 'spell\w{0,4}|spelt|typos?|misspel\w{0,4}|forgot|left out|missing'
  another:
    - another|other|different|else|all
  newest:
    - last(?! (?:week|month|year|night|time|\w+day))|latest|newest|most recent|recent
    - just (?:placed|made|bought)
  oldest:
    - oldest|earliest|very first|my first
  bottom:
    - 'the last(?: one)?(?= *[.!]?$| please)|last one|bottom'
  part:
    - half|part(?:ial(?:ly)?)?|portion|some of|percent|difference
    - '(?:a little|a bit of|some) (?:money|back)|(?:just|only)(?: for)? the (?!order|one\b)[a-z]+'
    - '(?:shipping|delivery|service|late) (?:fees?|costs?|charges?)'
  whole:
    - 'all(?: of it)?|everything|full(?: amount)?|whole(?: amount| thing)?|entire|total'
  in_full:
    - 'in full|fully|full(?= \w)|(?:whole|entire) (?:amount|thing|lot|sum|price)|the (?:rest|remainder)|all of it|all (?:of )?(?:my|the) money'
  light_verb:
    - issue|start|create|make|open|request|get|file|submit|place|set|add|an?|the|my
  owed:
    - over-?charged|over-?paid|owed?|too much|extra
  settling:
    - 'back|off|would|will|enough|fair|works?|about|around|maybe|say|take|i''?(?:d|ll)|at least|amount|total|is|are|do'
  stalling:
    - 'hold on|hang on|(?:one|a|1) (?:sec(?:ond)?|moment|min(?:ute)?)|give me \w+ (?:sec(?:ond)?|min(?:ute)?)s?|let me (?:check|look|find|see|ask)'
  thanks:
    - thanks?|thx|ty|cheers|appreciated?|great|perfect|awesome
  goodbye:
    - bye|goodbye|see you|good night|that'?s (?:all|it)|nothing else
  acknowledgement:
    - ok(?:ay)?|alright|got it|i see|cool|fine|understood
  card_code:
    - 'cv[vcn]2?|ccv|csc|cid|sec(?:urity)? ?(?:code|number|digits)|(?:card|verification) (?:code|value)|(?:three|3) digits(?: on the back)?|on the back'
  card_expiry:
    - 'exp(?:\.|iry|ires?|iration)?(?: date| on)?|valid (?:thru|through|until)|code'
  no_value:
    - "(?:no|none|nothing|no one|nobody|skip(?: (?:it|that))?|leave (?:it|that) (?:out|blank|empty)|any(?:thing)?|either|whatever|(?:it )?doesn'?t matter|no preference|n/a)(?:,? (?:please|thanks))?"
  switching_off:
    - "no|not|non|never|without|w/o|off|none|nor|neither|(?:do|does|did|wo|would|should|could|ca|is|are|was|need|have|has)n'?t|cannot|skip|drop|remove|disable|stop|cancel|scrap|lose|minus|forget|exclud(?:e|ed|ing)|decline|refuse|avoid|hate|against|unnecessary|unwanted|ditch|rid|out|instead of|rather than|deactivate|untick|uncheck|delete|end|pause|nothing|except|zero"
  not_minding:
    - "(?:don'?t|do not|wouldn'?t|would not|won'?t|doesn'?t|does not) (?:really )?(?:mind|object|have (?:a|any) (?:problem|issue)s?)|(?:don'?t|do not) forget"
    - "(?:no|not an?|isn'?t an?) (?:problem|issue|objection|worries)s?|nothing against|why not"
  wavering:
    - enough|pass on|swap|replace|away|done|maybe|perhaps|not sure|unsure|whether|depends|unless|(?:don'?t|do not) (?:know|care)|(?:doesn'?t|does not) matter|either way|how much|what|why(?! not)
  content_with_it:
    - "fine|ok(?:ay)?|good|great|works|acceptable|alright|happy to|would be nice|(?:i|we)(?:'d| would)(?: like| love)? (?:that|it|to)|please do"
  wishing_it:
    - rather|prefer|want|need|like
  urging:
    - asap|urgent(?:ly)?|immediately|right (?:away|now)|straight away|at once|now|today|quick(?:ly)?|fast|soon|promptly|without (?:any |further )?delay
    - as (?:soon|quickly|fast) as (?:possible|you can)|if (?:at all )?possible|if (?:you|u|i|we) (?:still )?(?:can|could|may|would|don'?t mind)|if (?:that|it)(?:'s| is) (?:ok(?:ay)?|alright|fine|(?:still )?possible|not too (?:late|much trouble))
    - when(?:ever)? you (?:can|get a (?:chance|moment|minute))|at your (?:earliest )?convenience|(?:before|if) it (?:ships|goes out|has(?:n'?t| not) (?:shipped|gone out|left))
  idle:
    - any ?more|yet|as|possible|if|hers?|him|his|them|theirs|well

patterns:
  between_values: ['(?-i:\b(?:not|instead|previously|formerly|to(?= \d))\b)|\b(?:old|new|was|now):']
  outdated_before:
    - "\\b(?:don'?t|do not|no longer|used to|old(?! one,)|previous(?:ly)?|formerly|current(?:ly)?|still|accidentally|mistakenly|was|were|moved (?:out of|away from))(?: [a-z]{1,12}){0,3}[:,]? *$"
    - "\\b(?:it'?s|is) (?:going|being|set)(?: [a-z]{1,12}){0,2} *$|\\b(?:you(?:'ve| have)? (?:put|got|have)|(?:it|that) (?:says|shows)) *$"
  outdated_after: ['^,? (?:(?:and|but|which) )?(?:(?:is|was|that''?s|it''?s) (?:the |my )?(?:old|wrong|incorrect|outdated|not|no longer)|by (?:mistake|accident)|any ?more)\b']
  later: ['\b(?:after|until|till|next|tomorrow|this coming)\b']
  contrast: ['^\W*but\b']
  polite_request: ['\b(?:can|could|will|would) (?:you|u)\b|^\W*(?:how|what) about\b']
  switching_on: ['\b(?:with|add|include|including|enable|plus|want|need|like|love|get)(?: (?:an?|the|some))? *$']
  switch_break: ['[,;.!?\n]|\b(?:(?<!thing )but|and|however|because|since|so|though|although)\b|(?<=^no)(?= (?:i|we|it|please|make)\b)']
  condition: ['\b(?:only (?:if|when|once|after)|unless|as long as|provided that|on condition that|not (?:before|until))\b[^,.;!?\n]{1,100}']
  request:
    - '\?'
    - "\\b(?:please|pls|plz|i(?:'d| would)(?: also)? (?:like|love|appreciate)|i'?m after|i (?:do|only) need|(?:i|we)(?: also| just| really| still)? (?:want|need|wanna|have to)|(?:can|could|would|will) (?:you|u|i|someone)|help me|let me)\\b"
    - "^\\W*(?:(?:and|also|then|so|ok|okay|actually|just|now|btw|plus|but|oh)\\W+){0,8}(?:where|wheres|when(?! i\\b)|what|whats|how|why|which|who|need|is|are|do|does|did|has|have|can|will|would|kindly|tell|show|send|give|get|check|track|list|cancel|change|put|connect|remind|e-?mail|find|update|move|add|remove|talk|speak)\\b"
  question:
    - "^\\W*(?:(?:and|also|then|so|oh|but|btw|hi|hello|hey)\\W+){0,8}(?:(?:where|when|what|how|why|which)(?:'?s| (?!i\\b))|(?:is|are|do(?! (?:it|that|this|so)\\b)|does|did|has|have|will) (?!a\\b|an\\b|not\\b|been\\b))"
    - "\\b(?:can|could|will|would) (?:you|u|i)\\b(?! (?:please )?(?:help|assist|look|check (?:on )?(?:that|this|it)))"
  about_the_rules:
    - '\b(?:how (?:do|can|could|should|would|does) (?:i|we|one|you)|how to|what (?:do|should) i (?:do|need)|what if|what happens|polic(?:y|ies)|rules?|process for|procedure|too late to|allowed|eligible|deadline|usually|normally|typically|in general)\b'
    - '\bhow (?:long|soon|many (?:\w{3,9} )?days) (?:do|does|will|would|can) (?:it take|i have|(?:i|we) (?:still )?wait|[\w ]{1,30} take)\b'
    - '^\W*\w{3,12} (?:times?|period|window|process|costs?|fees?|options)\W*$|\b(?:know|explain|tell me) how\b'
    - '\b(?:can|could|may|do|will) (?:i|we)\b[^.?!]{0,80}\b(?:if|after|once|before|when|without)\b'
    - '\bcan you (?:still )?(?:get|return|exchange|cancel|change) (?:an?|something|\w{3,12}s)\b(?! (?:for me|of my))'
    - '^\W*(?:if|when|once) (?:i|we|an?|my|the)\b[^.!]{0,150}\?'
    - '\b(?:fee|cost|free|charge) (?:to|for) \w'
  may_one: ['^\W*(?:(?:can|could|may) (?:i|we|an?|\w{3,12}s)|who)\b']
  own_case:
    - '\b(?:my|our|mine|me|yet|(?:this|that|these|those) (?!possible)|did|(?:i|we|it) w(?:as|ere)|w(?:as|ere) (?:i|we|it|the)|am i|have (?:i|you|we)|has it|is it (?!possible|free|ok|true|necessary)|(?:can|could|would|will) (?:you|u)|please|pls|where(?:.?s| is| are)|status|updates?|news|(?:the|last|latest|recent) (?:order|parcel|package)s?)\b'
    - '\bi(?:.?ve| have)? (?:\w{2,12}ed|bought|paid|got|sent|spent)\b|\b(?:do i have|i have)\b(?! to)|\bwhen(?:.?s| (?:will|does|is) (?:it|the))\b'
  how_to: ["\\b(?:how (?:can|could|do|would|should) i|what (?:do|should|can|must) i(?: have to| need to)?|where (?:can|do) i) (?:do|go about|proceed)\\b|\\bis (?:that|this|it) (?:possible|ok)"]
  courtesy:
    - "^\\W*(?:(?:hi+|hello|hey|hiya|good (?:morning|afternoon|evening)|(?:quick|one) question)(?: there| team| guys| all)?\\b\\W*){1,8}"
    - "(?:(?:\\b(?:many )?thanks?(?: you)?(?: (?:so|very) much| a lot| in advance)?|\\bcheers|\\b(?:good ?)?bye|\\bhave a (?:good|nice|great) (?:day|one)|(?<=[.?!,] )(?:please help|(?:can|could) you(?: please)? (?:help|assist)(?: me)?(?: out| with (?:that|this))?(?: please)?))\\W*){1,8}$"
  noun_phrase: ["\\b(?:my|our|the|that|this|those|these|an?) [a-z'-]{1,30}(?: (?=order\\b))?"]
  origin_before: ['\bfrom\s*$']
  clause_break:
    - '(?<!\s)\s+(?=as well as|along with|together with|followed by|whereas)'
    - '(?<=[?!;\n])\s*'
    - '(?<=[.])(?<!\bno\.)(?<!\bst\.)(?<!\bapt\.)(?<!\bmrs\.)(?<!\b[md]r\.)(?<!\bave\.)(?<!\brd\.)\s+'
    - '(?<!\band)(?<!\bn)(?<!\boh)(?<!\bi)(?<!''d)(?<!\byou)(?<!\bwould)(?<![\s,])\s+(?=(?:oh and|and|adn|n also|n(?= \w{3})|but|also|then|plus|btw|after that)\b)'
    - '(?<=\S) (?=[+&/] [a-z])'
    - '(?<=more) (?=\w{3,12} it\b)'
    - '(?<=,)\s+(?=(?-i:[a-z$])|i\b|[a-z]{2,4}-\d)'
    - '(?<=\w) (?=so (?:please|can|could|[a-z]{3,12} (?:it|that|the|my))\b)'
    - '(?<=\w)(?<!\bme)(?<!\bknow)(?<!\bsee)(?<!\bcheck)(?<!\band)(?<!\bask)(?<!\bout)(?<!\bidea)(?<!\bing)(?<!\bsure) (?=(?:what''?s|where''?s|(?:what|where|when) (?:is|are|was|do|does|did|will)|how (?:much|long|many) (?:is|are|was|do|does|did|will)|how (?:do|can) i|do (?:you|u)|(?:can|could) (?:you|u))\b)'
  statement:
    - '^(?:(?:and|but|so|then) ){1,2}[a-z]{2,12}[^e ]ed\b'
    - "^\\W*(?:(?:and|but|so|also|then|oh|now|well|plus)\\W+){0,8}(?:i|im|ive|we|it|its|he|she|they|there|theres|this|that|thats|you|because|since|as|which|when i|if|not|no|sorry|in|on|at|for|with|to|don'?t|can'?t|didn'?t)\\b"
    - "^(?:(?:and|but|so|also),? ){0,2}(?:the|my|our|an?|your) (?:(?!(?:where|when|what|how)\\b)[\\w#-]{1,20} ){1,4}(?:is|isn'?t|was|wasn'?t|are|were|has|hasn'?t|have|had|came|got|went|broke|does|doesn'?t|did|didn'?t|will|won'?t|should|needs?|keeps?|i|\\w{2,12}(?:ed|s))\\b|^(?:the|my) [\\w# ]{1,30}'s "
    - "^(?:(?:and|but|so|also),? ){0,2}(?!(?:where|when|what|how|why|which|who)\\b)(?:[\\w#-]{1,20} ){1,2}(?:is|was|are|were|has|had|came|arrived|got|says|said|shows|never|doesn'?t|didn'?t|hasn'?t|isn'?t|won'?t)\\b"
  imperative: ['^\W*(?:(?:and|but|then|also|so|just|please|pls|kindly|now)\W+){0,8}[a-z]{3,12}(?<![^e]ed) (?:up |out |off )?(?:me|us|the|my|that|this|it|an?)\b']
  elliptic: ['^\W*(?:(?:and|n|also|plus|then) ){1,3}\W?\d[\d.,]{0,12} (?:\w{1,8} )?(?:on|for|off|from|of) ']
  wanting: ['\b(?:wants?|needs|wish(?:es)? to) (?:the|my|an?|it|to|\w{3,12} (?:it|the|my))\b']
  how_or_whether: ['\b(?:(?:can|could|may) (?!you\b|u\b)|how (?:do|can|long)\b|possible\b)']
  open_question: ['^\W*(?:who|what|when|where|which) (?!about\b|if\b)']
  preamble: ['^\W*(?:(?:and|but|then|also|so|oh|ok|okay|just|please|pls|kindly|now|plus|first|after that)\W+){0,8}']
  plea: ["^\\W*(?:(?:and|so|please|pls) ){0,2}(?:(?:can|could|would|will) (?:you|u|someone|anyone) )?(?:please )?(?:help|assist|advise|look into|sort|fix|check|let me know|do something)(?: (?:me|us|out|with|on|it|this|that|for|please|asap)){0,6}\\W*$"]
  wishing: ["\\b(?:better|rather|prefer|like to|going back|wondering|any idea|no idea|hoping)\\b|\\d (?:\\w{3,8} )?back\\b"]
  afterwards: ["\\b(?:how (?:long|soon|fast|quickly|many (?:\\w{3,9} )?days)|when (?:will|do|does|should|can|would|am|is)|when(?=\\?)|what (?:happens|do i do) (?:next|now)|what(?:'?s| is)? next)\\b"]
  refusing_start: ['^\W*(?:no+(?! (?:problem|prob|worries))|nope|nah|not (?:that|this) one|wrong one)\b']
  undone:
    - "\\b(?:cancel|undo|reverse|revert|withdraw|take back|call off|lift)(?: (?:the|my|that|this)){1,8} VERB"
    - "\\b(?:undo|reverse|revert|withdraw) VERB"
  negated:
    - "\\b(?:don'?t|dont|do not|not|never|no need|no longer|won'?t|without|instead of|rather than|against|hold off|stop|skip|forget(?: about)?|scratch(?= the)|never ?mind(?= the)|no(?= VERB))(?: (?:want|wanna|wanted|you|to|need|wish|like|an?|the|any|ask|asked|asking|for|on|looking|trying|going|gonna|planning|plan|intend|mean|my|this|that|be|get|have|actually|really|even|here|after|interested|do|start|process|issue|in|go|ahead|with|and|ready|[a-z-]*\\d+)){0,6} VERB"
    - "\\b(?:don'?t|dont|do not) (?:want|need) (?:it|them|(?:my|the|this) \\w+)(?: to be)? VERB(?<=ed)"
    - "VERB[^.?!]{0,150}\\b(?:ignore|disregard|forget|scratch) (?:that|it|this|him|her)\\b"
    - "VERB (?:is|are)(?: not|n'?t| no longer) (?:needed|necessary|required|what)"
    - "\\bchanged my mind about(?: (?:the|my))? VERB"
  hypothetical:
    - "\\b(?:what if|if (?:i|we)(?! (?:can|could|may)\\b)|suppose|supposing|say i|were i|in case|hypothetically|in theory|theoretically|thinking (?:of|about)|thought about|considering|debating|tempted to|i (?:might|may)|maybe|perhaps|should i|before i|whether to|not sure (?:if|whether)|what (?:happens|would)|how (?:long|much|late|many)|deadline|cut-?off|too late to)\\b[^.?!,;]{0,45}?VERB"
    - "\\b(?:if|unless|otherwise|or else)\\b[^.?!]{0,150}\\b(?:i|we)(?:'ll| will| might| may|'m going to| am going to|'d have to)\\b[^.?!,]{0,25}?VERB"
    - "\\b(?:i|we)(?:'ll| will)\\b[^.?!,]{0,25}?VERB[^.?!]{0,150}\\b(?:if|unless|later)\\b"
    - "\\b(?:can|could|may) (?:i|we)\\b[^.?!,]{0,15}?VERB[^.?!,]{0,60}\\b(?:if (?!possible|so\\b|you\\b|(?:it|that)(?:'s| is) (?:ok|possible|not too))|without\\b)"
    - "\\bif\\b[^.?!,]{0,60}\\b(?:by|within) (?:\\w+day|tomorrow|tonight|then|next|the \\d|\\d)[^.?!]{0,40}?VERB"
    - "\\b(?:in general|generally|as a rule|normally|usually)\\b[^.?!]{0,150}VERB"
    - "\\b(?:would|will|does) VERB[^.?!]{0,150}\\b(?:cost|affect|mean|take)\\b"
    - "VERB[^.?!]{0,150}\\b(?:hypothetically|in theory|just (?:asking|curious|wondering)|not yet|some ?day)\\b"
  past:
    - "\\b(?:i|we|you|they|he|she|\\w{1,30} who|was|were|been|got|already|almost|nearly)(?:'ve| have| had| has)?(?: already| just| recently| previously)? VERB(?<=ed)"
    - "\\b(?:already|previously|last (?:time|week|month|year))\\b[^.?!,;]{0,30}?\\b(?:asked|requested|got|received|had|did|made|started|filed|sent)\\b[^.?!,;]{0,15}?VERB"
    - "\\b(?:said|told me|suggested|advised me) (?:to|i should) VERB[^.?!]{0,150}\\bbut\\b"
    - "\\b(?:was|were) (?:going|about|planning) to VERB"
    - "\\b(?:thanks?|thank you) for(?: the| my)? VERB"
    - "\\b(?:did|has|have|was|why)\\b(?! to\\b)(?: (?:you|my|the|it|been|was|did|[a-z-]*\\d+)){1,4} VERB"
  claimed:
    - "\\b(?:i|we)(?:'ve| have)?(?: (?:now|just|already|also|successfully|gone ahead and|went ahead and)){0,8} (?:VERB(?<=ed)|(?:issued|processed|started|sent|made|completed|approved|submitted|filed|initiated|updated|put through)(?: \\S+){0,4} VERB)"
    - "\\b(?:(?:has|have|'s)(?: now| just)? been|was|were|(?:is|are|'s) now)(?: now| successfully)? VERB(?<=ed)"
    - "VERB[^?!\\n]{0,50}? (?:(?:has|have)(?: now)? been|was|is now)(?: successfully)? (?:issued|processed|started|sent|completed?|approved|submitted|filed|initiated|updated)"
    - "VERB[^?!\\n]{0,50}? (?:went through|has gone through|is (?:done|complete|on (?:its|the) way|confirmed|approved|successful))"
    - "(?:^|[.!\\n] ?)(?:successfully )?VERB(?:(?<=ed)| (?:issued|processed|started|sent|completed?|approved|confirmed|done))"
  all_done:
    - "(?:^|[.,!\\n] ?)(?:all )?(?:done|sorted|all set)(?:[.,!]|$)"
    - "\\b(?:it|that|this|everything|you|request|change)(?:'s|'re| is| are| has| was)(?: been| now| all){0,2} (?:done|sorted|all set|taken care of|processed|completed?|approved|gone through)\\b"
    - "\\b(?:i|we)(?:'ve| have)(?: now| just| already)? (?:done|sorted|taken care of|handled|processed) (?:it|that|this|your)\\b|\\b(?:it|that) went through"
    - "\\b(?:money|funds?) (?:is|are|has been|have been) (?:on (?:its|the|their) way|sent|returned|back)\\b"
  excluded_before: ["\\b(?:not|except|but not|instead of|rather than|keep|other than)(?: (?:the|my|for|on|a)){0,2} *#?$"]
  deducted_before: ['\b(?:minus|less|except|apart from|all but|deduct\w{0,8}|subtract\w{0,8}|keep|(?:other|more|less) than)(?: (?:for|the|a|my)){0,8} *$']
  told_before:
    - "\\b(?:paid|spent|costs?|charged|billed|gave|given|got|received|used|lost|saved|worth|priced|refunded)(?: (?:me|us|an?|the|my|at|only|just|about|over)){0,8} *$"
  told_after: ['^\s*(?:cheaper|less|lower|higher|coupon|voucher|discount|promo)\b']
  story_break: ['[,;!?\n]|\.(?!\d)|\b(?:so|but|because|since|and)\b']
  either: ['[/·]| or ']
  describing_loosely: ['^\W*(?:the|my|that) (?![\w ]{1,40}\b(?:is|was|has|came|arrived)\b)']
  describing: ['^(?!.*\?)\W*(?:(?:it''?s|i mean|oh|um+)\W+){0,8}the ones?\b']
  command_to_make: ['(?:^|\b(?:please|to|you|i|just) )(?:book|reserve|schedule|enrol+|register|buy|add|create|sign (?:me )?up)s?\b']
  command_to_end: ['(?:^|\b(?:please|to|you|i|just) )(?:cancel|end|terminate|quit|delete|remove|drop|close)s?\b']
  command_to_move: ['(?:^|\b(?:please|to|you|i|just) )(?:move|reschedule|switch|swap|change|update)s?\b']
  choosing_after: ['^ (?:one|item|thing|order|purchase)\b']
  place_before: ['\b(?:the|my) (?:very )?$']
  not_a_place_after: ['^\W{0,3}(?!ones?\b|please\b|pls\b|order\b|item\b|option\b)[a-z]']
  occasion_after: ['^ (?:question|thing|time|place|of all|thoughts?)\b']
  id_marker: ['(?:#|\bno\.?|\bnumber|\bnum|\bid)\s*(?:is\s*|:\s*)?$']
  list_joiner: ['^\s*(?:,|&|\+|,? ?and(?: also)?)(?: (?:for|of|on))?(?: (?:the|my))?\s*$']
  bare_amount_after: ['^\s*(?:$|[.,!?]|(?:of|from|for|on|off|back|only|please|instead|then)\b)']
  proportion: ['%', '\b(?:half|percent|(?:a|one|two|three)[ -](?:third|quarter)s?(?! time))\b']
  between_topics: ['(?:[,;]|(?<=[.?!]))? (?:and|plus|as well as|along with|&) |[,;] |(?<=[?!\n]) ?(?=\w)|(?<=\w{4}\.) ']
  joined: ['^\W*(?:and|adn|n|then|along with|together with|followed by|whereas)\b|^[+&/]']
  position: ['^\W*(?:(?:the|option|number|no\.?|choice)\s*){0,8}#?(\d{1,2})(?:st|nd|rd|th)?(?: one)?(?:,? please)?\W*$']

tables:
  # The words of `hours` in supervisor.yaml, beside the days' own names. Monday is 0, and "" is passed over.
  hours: {m: "0", tues: "1", weds: "2", thur: "3", thurs: "3", f: "4", mondays: "0", tuesdays: "1", wednesdays: "2", thursdays: "3", fridays: "4",
          saturdays: "5", sundays: "6", weekday: 0 to 4, weekdays: 0 to 4, weekend: 5 to 6, weekends: 5 to 6, daily: 0 to 6, every day: 0 to 6,
          everyday: 0 to 6, 24/7: 0 to 6 all_day, 24x7: 0 to 6 all_day, always: 0 to 6 all_day, 24/5: 0 to 4 all_day, 24h: all_day, 24 hours: all_day,
          all day: all_day, closed: closed, "off": closed, holidays: closed, to: to, through: to, thru: to, until: to, till: to, end: to, close: to, closes: to,
          am: am, a.m: am, pm: pm, p.m: pm, noon: noon, midnight: midnight, from: "", start: "", open: "", opens: "", day: "", days: "", time: "",
          hours: "", and: "", "on": "", h: ""}
  ordinals: {first: 1, 1st: 1, top: 1, second: 2, 2nd: 2, third: 3, 3rd: 3, fourth: 4, 4th: 4, fifth: 5, 5th: 5, sixth: 6, seventh: 7, eighth: 8}
  currencies: {$: USD, us$: USD, usd: USD, dollar: USD, dollars: USD, buck: USD, bucks: USD, €: EUR, eur: EUR, euro: EUR, euros: EUR, £: GBP,
               gbp: GBP, pounds: GBP, ¥: JPY, jpy: JPY, yen: JPY, ₹: INR, inr: INR, rupees: INR, ₩: KRW, krw: KRW, won: KRW, cad: CAD, aud: AUD}
