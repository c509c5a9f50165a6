"""What is written down beside the work: the record of calls, and news for the webhook."""
