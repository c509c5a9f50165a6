"""Measures a workspace on labelled messages, and turns staff's labels into examples."""
