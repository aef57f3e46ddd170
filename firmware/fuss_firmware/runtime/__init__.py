"""What runs every screen: the main loop, the console, and what is in memory when."""
