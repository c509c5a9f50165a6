# The keys are those of en/things.yaml. Model-written.
# Where `capitalises_nouns` is found in a message, a capital letter is no sign of a name.
words:
  capitalises_nouns:
    - ich|bitte|und|nicht|mein(?:e[mnrs]?)?|das|dem|ist|mir|für|auch|außer|möchte|sie|eine[mnr]?|nur|wo
  determiner:
    - der|die|das|den|dem|des|(?:mein|unser|ein)(?:e[mnrs]?)?|diese[mnrs]?
  small_word:
    - und|oder|aber|weil|denn|da|dass|wenn|wie|wo|wann|warum|was|sowie|von|vom|für|zu|zum|zur|mit|ohne|bei|aus|an|am|auf|in|im|nach|wegen|außer|statt
    - ich|mir|mich|wir|uns|sie|du|es|er|alle[ns]?|beiden?|nicht|nie|kein(?:e[mnrs]?)?|auch|noch|nur|schon|doch|mal|bitte|gerne?|zurück|leider|jetzt|hallo
    - bin|ist|sind|war|waren|habe?|hat|haben|hätte|wird|wurde|werden|kann|kannst|können|könnten|möchte|will|soll|muss|brauche|bleibt
  state_word:
    - (?:neu|alt|letzt|erst|zweit|dritt|kaputt|defekt|beschädigt|falsch|blöd|ganz|bestellt|gekauft|geliefert|verloren|doppelt)(?:e[mnrs]?)?
    - heute|gestern|morgen
  happening_word:
    - kam|kommt|geht|ging|funktioniert|fehlt|klingt|gefällt|läuft|(?:an|zurück)?ge\w{2,15}(?:t|en)|\w{3,15}ieren|erstatten?|zurück\w{3,12}
  any_thing:
    - ding|teil|artikel|produkte?|bestellung(?:en)?|titel|lied(?:er)?|stücke?|album|buch|bücher|paket|lieferung|käufe|kauf|geld
  name_ending:
    - e|n|en
  and_word:
    - und
  everything:
    - alle[ns]?|sämtliche|jede[ns]? \w{2,20}
  not_everything:
    - das (?:ist|war|wäre) alles|alles (?:klar|gut)|nicht alle[ns]?
  the_pair:
    - beide[ns]?
  of_those:
    - diese|davon
  beside_everything:
    - meine|die|diese|davon|was|ich|habe|gekauft|bestellt|zurück|bitte|mir|erstatten
  adding:
    - auch|außerdem|zusätzlich|dazu|noch|hinzu\w{0,6}|(?<!\S )und
  taking_out:
    - nicht|außer|ohne|bis auf|ausgenommen|(?:an)?statt|anstelle von|entfernen?|streichen?|behalte
  putting_in_place:
    - nur|stattdessen|lieber
  meaning_another:
    - ich meinte?
  enough:
    - das (?:ist|war|wäre) alles|nur diese|sonst nichts

patterns:
  between_things: ['^ {0,3}(?:, ?)?(?:und(?: auch)?|sowie)\b']
  one_or_another: ['\boder\b']
  named_by: ['^ von $']
  out_after: ['^ (?:(?:doch|bitte|aber) )?(?:nicht(?= {0,3}(?:$|[.,!]))|raus\w{0,6}|weglassen|entfernen|streichen|behalten)\b']
  first_few: ['\bersten (COUNT)\b|\b(COUNT) ersten\b']
  last_few: ['\bletzten (COUNT)\b|\b(COUNT) letzten\b']
  newest_few: ['\bneuesten (COUNT)\b|\b(COUNT) neuesten\b']
  oldest_few: ['\bältesten (COUNT)\b|\b(COUNT) ältesten\b']
  own_before: ['\b(?:meine|unsere) $']
  last_place: ['\bletzte[ns]?\b']

tables:
  counts: {zwei: 2, beiden: 2, drei: 3, vier: 4, fünf: 5, sechs: 6, sieben: 7, acht: 8, neun: 9, zehn: 10}
  places: {neunte: 9, neunten: 9, zehnte: 10, zehnten: 10, elfte: 11, elften: 11, zwölfte: 12, zwölften: 12}
