# Words for naming things and lists of them. The shape and the rules are those of words.yaml.
# A word beside a name that is in none of the first five lists may belong to another thing's name: "the floor lamp".
words:
  determiner:
    - the|my|our|an?|this|that|these|those|his|her|their|your
  small_word:
    - and|or|but|nor|so|if|as|than|because|since|though|although|while|when|where|why|how|which|who|what|whether|until|unless|plus|n
    - of|on|in|at|to|for|from|by|with|without|about|regarding|re|into|onto|over|under|after|before|off|out|up|down|back|away|via|per|except
    - i|me|we|us|you|u|he|she|it|they|them|mine|there|here|all|both|each|every|any|some|no|not|never|other|same|else|such
    - (?:i|we|you|they|it|that|there|what|where|let)'?(?:m|s|d|ve|ll|re)|s?he'(?:s|d|ll)|\w{2,6}n'?t|cannot
    - am|is|are|was|were|be|been|being|do|does|did|has|have|had|can|could|will|would|shall|should|may|might|must|want|wanna|need|like
    - also|too|just|only|still|already|again|yet|now|then|ever|even|very|really|quite|right|instead|asap|anymore|soon|hi|hello|hey
  state_word:
    - new|old|recent|latest|last|first|second|third|next|previous|earlier|older|newer|oldest|newest|earliest|original|current|whole|entire|full
    - broken|damaged|faulty|defective|cracked|busted|dented|scratched|smashed|crushed|torn|leaking|leaky|dead|corrupt(?:ed)?|unused|unopened
    - missing|lost|late|delayed|overdue|wrong|unwanted|duplicate|returned|cancell?ed|delivered|shipped|ordered|purchased|pending|open
    - stupid|damn(?:ed)?|bloody|useless|awful|terrible|horrible|bad|crappy|lousy|lovely|nice|good|beautiful|poor|cheap|expensive
    - today|yesterday|tomorrow|tonight|(?:mon|tues|wednes|thurs|fri|satur|sun)day
  happening_word:
    - (?:arrive|come|get|go|look|seem|work|keep|leak|smell|sound|play|skip|stop|break|make|show|say|cost|need|take|turn|ship|fit|feel|flicker)s?
    - came|got|went|gone|broke|kept|made|said|took|fell|sent|bought|paid|felt|sucks?|send|give|tell|let|put|find|check|see|know|think|mean|meant|bring
  any_thing:
    - (?:thing|thingy|item|one|product|order|purchase|piece|title|unit|song|track|album|book|parcel|package|delivery|shipment)s?|stuff
    - money|status|details?|info|price|called|named|titled
  inflected:
    - '[a-z]{2,20}(?:ed|ing|ly)'
  name_ending:
    - s|es
  and_word:
    - and|n
  everything:
    - all|everything|every (?:single )?\w{2,20}|each \w{2,20}|the (?:whole )?lot
  not_everything:
    - (?:that'?s|that is|at|of|after|above|not) (?:all|everything)|all (?:of )?(?:my |the )?money|all (?:right|good|day|the (?:time|best|same))|all of it
  the_pair:
    - both|the two
  of_those:
    - them|those|these|above|listed
  beside_everything:
    - of|the|my|our|them|those|these|that|i|i'?ve|we|have|got|bought|own|ordered|purchased|ever|back|now|then|too|above|listed|here|it
  adding:
    - also|add|too|as well|plus|include|in addition|along with|together with|(?<!\S )and
  taking_out:
    - 'not|except(?: for)?|without|remove|minus|drop|skip|keep(?:ing)?|exclud(?:e|ing)|leave(?: out| off)?|take (?:out|off)|forget(?: about)?|scratch'
    - 'apart from|other than|instead of|rather than|in place of|don''?t(?: want| need)?|do not|(?:all|everything) but'
  putting_in_place:
    - only|just|instead|rather|make (?:it|that)
  meaning_another:
    - i meant?|should be
  enough:
    - 'that''?s (?:all|it)|that is all|(?:just|only) (?:those|these|that)(?: ones?)?|nothing (?:else|more)|no more|(?:skip|leave|forget) (?:it|that)(?: one| out)?'

patterns:
  between_things: ['^ {0,3}(?:,|&|\+|;|(?:, ?)?(?:and(?: also)?|plus|as well as|along with|together with|n)\b)']
  one_or_another: ['\bor\b']
  named_by: ['^ (?:by|from) $']
  but_for: ['\bbut\b']
  out_after: ['^ (?:out|off|alone)\b(?! of\b)']
  swapping: ['\b(?:swap|replace|switch)\b']
  swapped_for: ['^ (?:for|with|to|by) ']
  first_few: ['\b(?:first|top) (COUNT)\b|\b(COUNT) first\b']
  last_few: ['\b(?:last|bottom) (COUNT)\b|\b(COUNT) last\b']
  newest_few: ['\b(?:latest|newest|most recent) (COUNT)\b|\b(COUNT) (?:latest|newest|most recent)\b']
  oldest_few: ['\b(?:oldest|earliest) (COUNT)\b|\b(COUNT) (?:oldest|earliest)\b']
  own_before: ['\b(?:my|our) $']
  place_number: ['(?<![\w.$])(?<![a-z]-)(\d{1,2})(?:st|nd|rd|th)?(?![\w%]|[.:/]\d)']
  place_range: ['^ ?(?:-|to|through|thru) ?$']
  last_place: ['\blast\b']

tables:
  counts: {two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10}
  places: {ninth: 9, tenth: 10, eleventh: 11, twelfth: 12, thirteenth: 13, fourteenth: 14, fifteenth: 15, sixteenth: 16, seventeenth: 17,
           eighteenth: 18, nineteenth: 19, twentieth: 20}
