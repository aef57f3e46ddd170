"""Seeded random programs do the same before and after shrinking, or are refused."""

import re

from fuss_tools.build.shrinker import shrink
from fuss_tools.errors import FussError
from tools.build.shrinker.random_programs import Writer
from tools.build.shrinker.running import run


def test_random_programs_behave_the_same_once_shrunk(full):
    seeds, compared = range(5000 if full else 100), 0
    for seed in seeds:
        sources = Writer(seed).sources()
        built = {"SMALL": seed % 2 == 1, "MONO": seed % 4 > 1}
        expected = run(sources, built)
        try:
            shrunk = shrink(sources, built=built)
        except FussError as refusal:
            assert re.match(r"[\w/]+\.py, line \d+: ", str(refusal))
            continue
        assert run(shrunk, built) == expected, f"seed {seed}:\n{sources['main.py']}"
        compared += 1
    assert compared > 0.6 * len(seeds)
