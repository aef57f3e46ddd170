"""Drawing boards from a seed: streets of some kind, and houses on them."""
