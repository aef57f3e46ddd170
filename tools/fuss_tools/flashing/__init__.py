"""Getting the game onto a handheld: files go through its drive, the rest through its port."""
