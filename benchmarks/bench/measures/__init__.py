"""One function for each bar. Each gives rows of the table."""
