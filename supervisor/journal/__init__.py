"""What is written down beside the work: transcripts, the record of calls, and news for the webhook."""
