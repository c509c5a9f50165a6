# For `supervisor import-uc`: words in a function's comment, and in the text that it returns. Model-written.
patterns:
  # Says that the quotations in the sentence are things that people ask.
  sample_questions:
    - '\b(?:(?:sample|example|typical) (?:question|quer|request|prompt)|(?:question|request|thing)s? (?:like|such as))'
  # What may stand beside quotations in a sentence that only gives examples.
  for_example:
    - '\b(?:e\.g|for (?:example|instance)|examples?|such as|like|or|and)\b'
  # A quotation that is a question or a request, even with no question mark.
  worded_as_asked:
    - '^(?:what|when|where|which|who|why|how|is|are|was|did|do|does|has|have|can|could|will|would|i|please)(?:[''’]\w{1,2})? \S'
    - '^(?:show|list|find|get|give|tell|check|look|search|send|e-?mail|notify|page|cancel|book|create|calculate|convert|track) \S+ \S'
  reports_success:
    - '\b(?:ok|success\w{0,5}|succeeded|done|sent|completed?|created|updated|deleted|saved|posted|added|booked|notified|paged|delivered|recorded|registered)\b'
  # Outweighs the above.
  reports_failure:
    - '\b(?:fail\w{0,4}|errors?|exception|not?|never|nothing|unable|cannot|invalid|denied|rejected|refused|declined|missing|unsuccessful\w{0,2}|timeout|timed out|already|pending|queued|skipped|status|response|result|code)\b|n[''’]t\b'
