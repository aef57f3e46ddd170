from collections import Counter

import pytest

from fuss_engine.die import SEEDS, roll

# The values that chi-squared exceeds one time in a thousand, by degrees of freedom.
LIMIT = {2: 13.8, 3: 16.3, 4: 18.5, 5: 20.5, 6: 22.5, 35: 66.6}


def is_fair(results, kinds):
    counts, due = Counter(results), len(results) / kinds
    return (
        len(counts) == kinds
        and sum((n - due) ** 2 / due for n in counts.values()) < LIMIT[kinds - 1]
    )


@pytest.mark.parametrize("sides", [3, 4, 5, 6, 7])
@pytest.mark.parametrize("first_seed", [0, SEEDS - 10_000])
def test_the_first_roll_is_fair_over_neighbouring_seeds(sides, first_seed):
    assert is_fair([roll(first_seed + n, 0, sides) for n in range(10_000)], sides)


@pytest.mark.parametrize("seed", [0, 1, 9999, 1 << 15, SEEDS])
def test_one_roll_says_nothing_of_the_next(seed):
    pairs = [(roll(seed, turn, 6), roll(seed, turn + 1, 6)) for turn in range(0, 30_000, 2)]
    assert is_fair(pairs, 36)


@pytest.mark.parametrize("turn", [0, 1, 57])
def test_one_night_says_nothing_of_the_next(turn):
    assert is_fair([(roll(n, turn, 6), roll(n + 1, turn, 6)) for n in range(0, 10_000, 2)], 36)


def test_rolls_never_change_since_saves_and_numbered_nights_rest_on_them():
    assert [roll(1, turn, 6) for turn in range(12)] == [4, 4, 1, 3, 1, 5, 4, 5, 2, 0, 2, 4]
    assert [roll(SEEDS, 40_000 + turn, 7) for turn in range(6)] == [6, 4, 4, 2, 2, 3]
