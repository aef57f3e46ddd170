"""How hard a board is: bots, their seeded games, advice for its author, and the pars."""
