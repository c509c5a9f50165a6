"""What is written down beside the work: the record of calls, and the outbox with its webhook."""
