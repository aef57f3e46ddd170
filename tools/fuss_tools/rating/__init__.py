"""How hard a board is: bots, their seeded games, and the tuning of the coach."""
