"""The staff's work: tickets, review and reports."""
