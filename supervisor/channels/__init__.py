"""The ways by which a customer is reached outside the chat. Each is a destination of the outbox."""
