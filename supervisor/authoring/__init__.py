"""`supervisor examples`: a model writes examples once, into files for the team to read."""
