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
  hi hello hey thanks thank cheers please would could might may shall must much many long often also really ok okay
# These end no sentence.
abbreviations: [Mr, Mrs, Ms, Dr, St, "No", Inc, Ltd, Co, vs, approx]
# The names of a sheet's columns and of a JSON entry's fields. Letter case, spaces and punctuation do not count.
columns:
  question: [question, questions, q, query, faq, prompt, inquiry, enquiry, question text]
  answer: [answer, answers, a, response, reply, solution, resolution, completion, answer text, answer html]
  title: [title, subject, topic, heading, issue, problem, article title]
  body: [body, content, text, html, article body, body html]
  url: [url, link, html url, source url, article url]
  price: [price, fee, unit price]
  category: [category, section, topic, product, plan, country, region]
  # These columns of a plain table are not read.
  team_notes: [internal note, internal notes, internal comment, internal comments, staff note, staff notes, private note, private notes, agent notes]
  # Beside "question" or "answer", these name something else about it.
  aside: [id, "no", number, time, date, type, category, count, rate, by, author, status, old, draft, internal]
  # These say that an entry is not for customers, with the `marks` below.
  status: [status, state, publish status]
  draft: [draft, is draft, archived, deleted]
  published: [published, is published, publish]
  private: [private, hidden, internal, is private, is hidden, is internal, internal only, staff only]
  public: [public, visible, active, enabled, is public, is visible, is active]
  audience: [audience, visibility, access, visible to]
marks:
  withheld: [draft, unpublished, archived, deleted, hidden, private, internal, in review, pending review, outdated]
  restricted: [internal, private, hidden, restricted, staff, staff only, agents, agents only, agents and admins, admins]
  affirmed: ["true", "yes", "y", "1", x]
  denied: ["false", "no", "n", "0"]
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
