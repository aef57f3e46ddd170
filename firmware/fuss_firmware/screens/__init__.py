"""One module for each screen outside play."""
