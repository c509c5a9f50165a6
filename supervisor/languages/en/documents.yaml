# For searching documents and extracting from them.
stemmer: english
# Not searched for: `word`, `start-` (any word that begins so), `-ending` (where words do not stand between spaces).
# The first part is the list of bm25s.
stop_words: >
  a about above after again against ain all am an and any are aren aren't as at be because been before being below between both but
  by can couldn couldn't d did didn didn't do does doesn doesn't doing don don't down during each few for from further had hadn
  hadn't has hasn hasn't have haven haven't having he her here hers herself him himself his how i if in into is isn isn't it it's
  its itself just ll m ma me mightn mightn't more most mustn mustn't my myself needn needn't no nor not now o of off on once only or
  other our ours ourselves out over own re s same shan shan't she she's should should've shouldn shouldn't so some such t than that
  that'll the their theirs them themselves then there these they this those through to too under until up ve very was wasn wasn't we
  were weren weren't what when where which while who whom why will with won won't wouldn wouldn't y you you'd you'll you're you've
  your yours yourself yourselves
  hi hello hey thanks thank cheers please would could might may shall must much many also really ok okay
# These end no sentence.
abbreviations: [Mr, Mrs, Ms, Dr, St, "No", Inc, Ltd, Co, vs, approx]
# The headings of a sheet of questions and answers.
columns: {question: [question, questions, q], answer: [answer, answers, a], url: [url, link]}
# Texts with nothing in common, which show what cosine an encoder gives to such.
unrelated:
  - The river froze early that winter.
  - She plays the violin in an orchestra.
  - Volcanoes form where plates meet.
  - The match ended in a draw.
  - Owls hunt at night.
  - The king ruled for forty years.
  - Add salt and stir the soup.
  - A triangle has three sides.
