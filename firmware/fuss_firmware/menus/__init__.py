"""What the screens are made of. It stays loaded from one to the next, but not during play."""
