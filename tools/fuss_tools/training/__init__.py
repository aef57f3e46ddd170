"""Training the coaches' networks: python -m fuss_tools.training --goal GOAL

There is one learner, and `goals.py` holds all that differs between the networks. It plays with the
engine's own rules, odds and features, so it follows any change to them. A million turns, or 250
rounds, take about 11 minutes of CPU time, and the cores share the play. It needs numpy, from the
project's `dev` extra.

The same seed gives the same weights on one machine, with any number of processes. The racer's are
those of the default seed and rounds, but the coach's and the hunter's came from two earlier
programs (`rating/tune.py` and `rating/hunt/` in commit dd05319), which ran TD(lambda) on networks
of the same sizes: 1 million turns for the coach, 24 million for the hunter alone, and 12 million
for two. The hunter's default here is 3 million, so rate a new network (`fuss board rate`) against
the shipped one before replacing it.

After changing a feature, train its networks again. Then remake the pars
(`python -m fuss_tools.rating.pars`) and rate the boards for their medals.
"""
