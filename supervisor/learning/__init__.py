"""Examples from what customers confirmed and staff labelled, and a router that is trained on them."""
