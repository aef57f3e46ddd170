"""What commands write: it replaces only an earlier output of its own kind, and no input."""
