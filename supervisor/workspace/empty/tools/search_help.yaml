title: ask a general question
description: Searches the help pages.
use_when: The question has the same answer for everyone, such as a policy, a price or opening hours.
not_when: The question is about the customer's own records.
access: public
search: help                 # the documents under indexes/help/
examples:                    # model-written
  - when are you open
  - what does it cost
  - what are your terms
  - where can I find you
  - which services do you offer
