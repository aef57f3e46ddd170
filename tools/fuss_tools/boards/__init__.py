"""Board files: reading, checking, and working out what the device needs to know of them."""
