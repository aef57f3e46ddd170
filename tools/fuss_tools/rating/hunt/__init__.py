"""Teaching the hunter. It takes tens of millions of turns, so these modules are compiled by numba.

`rules` and `features` are twins of the engine's, on flat arrays; the tests hold them to it.
"""
