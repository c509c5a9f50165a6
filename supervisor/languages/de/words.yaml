# Written by a language model, and not reviewed by a native speaker. The keys are those of en/words.yaml.
script: "[A-Za-zÄÖÜäöüß]{2,}"
weight: 1
edges: '(?<![^\W\d_])(?:WORDS)(?![^\W\d_])'

words:
  thanks:
    - danke|dankeschön|vielen dank
