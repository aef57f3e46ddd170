"""Making the estates of the tour, and rating them: python -m fuss_tools.tour

`design.toml` says which streets, how many houses and how many aliens each estate has, and what it
is called. The bots then find its houses, its start, its clock and its medals.
"""
