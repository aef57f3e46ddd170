"""What a rating means, and the search for the one small change that makes a board easiest."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from fuss_engine import rules
from fuss_engine.house_rules import BOOK_RULES, HouseRules
from fuss_tools.boards import medals
from fuss_tools.boards.files import shipped_boards
from fuss_tools.boards.keys import street_problems
from fuss_tools.boards.plan import Plan
from fuss_tools.errors import counted, quoted
from fuss_tools.rating.bots import BOTS
from fuss_tools.rating.games import DIFFICULTY_NAMES, Tally, difficulty, won_scores

_FEWEST_GAMES = 20  # for a comparison to mean anything
_FEWEST_WINS = 10  # for their median to mean anything
_CAREFUL_GAMES = 200  # as for the boards that come with the game
_MOSTLY_LOST = 50  # a beginner who wins fewer in a hundred needs no harder board
_MOST_GAMES_A_ROUND = 100
_MOST_TURNS_A_ROUND = 6000
_FIRST_TRIAL_GAME = 1 << 20  # above any run's numbers: a change is chosen and rated on other games

Street = tuple[int, int]
Trial = Callable[[Plan, range], int]  # how many of the games with these numbers are won

_MOST_TRIED = 16


@dataclass(frozen=True)
class Change:
    advice: str
    plan: Plan


@dataclass(frozen=True)
class Rating:
    plan: Plan
    bot: str
    seed: int
    house_rules: HouseRules
    tally: Tally

    @property
    def is_mostly_won(self) -> bool:
        return 2 * self.tally.wins > self.tally.games

    def wins(self, plan: Plan, numbers: range) -> int:
        scores = won_scores(plan, self.house_rules, BOTS[self.bot], self.seed, numbers)
        return sum(score > 0 for score in scores)


def advice(rating: Rating) -> Iterator[tuple[str, str]]:
    """Each line's heading and text."""
    if rating.tally.captures:
        yield "Captures", _captures(rating.plan, rating.tally)
    if rating.tally.games < _FEWEST_GAMES:
        yield "Advice", f"needs --games {_FEWEST_GAMES} or more"
        return
    if rating.bot == "coach" and rating.house_rules in (BOOK_RULES, HouseRules(dash=True)):
        verdict = "and here too" if rating.is_mostly_won else "but not here"
        yield "Compared", f"The coach wins most games on every shipped board, {verdict}."
    if rating.plan.estate or not rating.house_rules.resting:  # a gentle game earns none
        yield "Medals", _medals(rating)
    house_rules = rating.house_rules.but(dash=False)
    rate = _beginners_rate(rating, house_rules)
    yield "Beginner", _for_a_beginner(rating, rate)
    if rate < _MOSTLY_LOST and not house_rules.resting:
        aliens, gentle_rate = _gentle_game(rating, house_rules)
        if gentle_rate > rate:
            offer = "Offer beginners fewer aliens in the game's set-up."
            against = f"Against {counted(aliens, 'alien')} (--aliens {aliens})"
            yield "Gentle", f"{offer} {against}, the careful bot wins {gentle_rate}%."
    yield from (("Try", text) for text in _to_try(rating, rate))


def _captures(plan: Plan, tally: Tally) -> str:
    def place(space: int, count: int) -> str:
        dead_end = ", a dead end" if len(plan.neighbours[space]) == 1 else ""
        return f"{quoted(plan.names[space])} ({count}{dead_end})"

    places = ", ".join(place(*entry) for entry in tally.captures.most_common(3))
    return f"Of {tally.captures.total()}, most are on {places}."


def _medals(rating: Rating) -> str:
    plan, won = rating.plan, rating.tally.won_scores
    earned = ", ".join(
        f"{name} ({least}) in {sum(score >= least for score in won) / rating.tally.games:.0%}"
        for name, least in zip(medals.NAMES, plan.medals, strict=True)
    )
    if plan.estate:
        return f"At least {earned}."
    if rating.bot != "hunter" or rating.house_rules != BOOK_RULES:
        suggestion = "--bot hunter, without house rules, suggests the scores."
    elif len(won) < _FEWEST_WINS:
        suggestion = f"Suggesting the scores takes {_FEWEST_WINS} wins."
    else:
        suggestion = f"These games suggest medals = {list(medals.by_play(won, plan.reds))}"
    return f"At least {earned}. {suggestion}"


def _beginners_rate(rating: Rating, house_rules: HouseRules) -> int:
    """Always the same games, so that the figure is the one to put in the board's file."""
    careful = replace(rating, bot="careful", seed=0, house_rules=house_rules)
    return round(100 * careful.wins(rating.plan, range(1, _CAREFUL_GAMES + 1)) / _CAREFUL_GAMES)


def _gentle_game(rating: Rating, house_rules: HouseRules) -> tuple[int, int]:
    """The most aliens against which a beginner mostly wins, or else the fewest; and the rate."""
    chasing = rules.Position(rating.plan.board).chasing
    for aliens in range(len(chasing) - 1, rating.plan.players - 1, -1):
        rate = _beginners_rate(rating, house_rules.but(resting=rules.resting_for(chasing, aliens)))
        if rate >= _MOSTLY_LOST:
            break
    return aliens, rate


def _for_a_beginner(rating: Rating, rate: int) -> str:
    if rating.house_rules.dawn or rating.house_rules.resting:  # the menu's grades are by the book
        return f"The careful bot wins {rate}% of {_CAREFUL_GAMES} games under these house rules."
    others = sorted(
        (plan.win_rate or 0, f"{plan.key} ({plan.win_rate}%)")
        for plan in shipped_boards()
        if plan.identity != rating.plan.identity
    )
    harder = [name for other, name in others if other <= rate]
    easier = [name for other, name in others if other > rate]
    if harder and easier:
        place = f"between {harder[-1]} and {easier[0]}"
    elif harder:
        place = f"no harder than the easiest shipped board, {harder[-1]}"
    else:
        place = f"harder than the hardest shipped board, {easier[0]}"
    by_the_book = "" if rating.house_rules == BOOK_RULES else " without house rules"
    grade = DIFFICULTY_NAMES[difficulty(rate)]
    wins = f"The careful bot wins {rate}%{by_the_book}: {place}."
    return f'{wins} As win_rate, the menu calls that "{grade}".'


def _to_try(rating: Rating, beginners_rate: int) -> list[str]:
    if rating.is_mostly_won and beginners_rate < _MOSTLY_LOST:
        return []
    if rating.is_mostly_won:
        return ["For a harder board, add a house or a dead end, or bring the entry nearer."]
    if rating.tally.dawns > rating.tally.captures.total():
        return ["Most losses are to the clock: give the game more turns, or take a house away."]
    kinds = added_streets(rating.plan, rating.tally.captures), moved_places(rating.plan)
    street, place = (_advise_best(rating, changes) for changes in kinds)
    return [
        street or "No one added street was seen to help.",
        place or "Give the aliens a longer lane from their entry, or take a house away.",
    ]


def _advise_best(rating: Rating, changes: list[Change]) -> str | None:
    """The best change is rated on new games, and named if it gains over one standard error."""

    def trial(plan: Plan, numbers: range) -> int:
        first = _FIRST_TRIAL_GAME + numbers.start
        return rating.wins(plan, range(first, first + len(numbers)))

    tally = rating.tally
    affordable = _MOST_TURNS_A_ROUND * tally.games // sum(tally.lengths)
    games = min(tally.games, _MOST_GAMES_A_ROUND, affordable)
    best = successive_halving(changes, trial, games)
    if best is None:
        return None
    before, after = tally.wins / tally.games, rating.wins(best.plan, range(1, games + 1)) / games
    standard_error = math.sqrt(before * (1 - before) / tally.games + after * (1 - after) / games)
    if after - before <= standard_error:
        return None
    return f"{best.advice}: the {rating.bot} bot then wins {after:.0%} of {games} games."


def added_streets(plan: Plan, captures: Counter[int]) -> list[Change]:
    def priority(street: Street) -> float:
        """Highest for a shortcut that saves many steps, near where games are lost."""
        distance = plan.board.distance
        near = sum(n / (1 + min(distance(at, end) for end in street)) for at, n in captures.items())
        return near * min(distance(*street), 5)

    return [
        Change(f'Add the street ["{plan.names[a]}", "{plan.names[b]}"]', _with_street(plan, (a, b)))
        for a, b in sorted(possible_streets(plan), key=priority, reverse=True)[:_MOST_TRIED]
    ]


def moved_places(plan: Plan) -> list[Change]:
    """A start nearer the entry, whose houses are soon unsafe, or an entry far from the houses."""
    distance = plan.board.distance
    spaces = [space for space in range(len(plan.names)) if space not in (plan.start, plan.entry)]
    starts = sorted(spaces, key=lambda space: distance(space, plan.entry))
    entries = sorted(
        spaces, key=lambda space: -sum(distance(space, red) for red in range(plan.reds))
    )
    half = _MOST_TRIED // 2
    return [
        *(Change(f'Set start = "{plan.names[s]}"', replace(plan, start=s)) for s in starts[:half]),
        *(Change(f'Set entry = "{plan.names[s]}"', replace(plan, entry=s)) for s in entries[:half]),
    ]


def _with_street(plan: Plan, street: Street) -> Plan:
    return replace(plan, streets=tuple(sorted((*plan.streets, street))))


def possible_streets(plan: Plan) -> Iterator[Street]:
    """Those that keep the board valid, and give a handheld no new problem."""
    known = set(street_problems(plan))
    for street in itertools.combinations(range(len(plan.names)), 2):
        has_room = all(len(plan.neighbours[end]) < 4 for end in street)
        if has_room and street not in plan.streets and not _runs_over_a_space(plan, street):
            problems = street_problems(_with_street(plan, street))
            if all(problem in known for problem in problems):
                yield street


def _runs_over_a_space(plan: Plan, street: Street) -> bool:
    """Whether it would cross a space, or overlap a street that leaves one of its ends."""
    for start, end in (street, street[::-1]):
        x, y = plan.points[start]
        across, down = plan.points[end][0] - x, plan.points[end][1] - y
        for space, (other_x, other_y) in enumerate(plan.points):
            ahead = (other_x - x) * across + (other_y - y) * down
            in_line = space != end and ahead > 0 and (other_x - x) * down == (other_y - y) * across
            if in_line and (ahead < across**2 + down**2 or space in plan.neighbours[start]):
                return True
    return False


def successive_halving(changes: list[Change], trial: Trial, games: int) -> Change | None:
    """The best change. Each round shares `games` among those left, and drops the worse half."""
    wins: Counter[Change] = Counter()
    numbers = range(0)
    while len(changes) > 1:
        numbers = range(numbers.stop, numbers.stop + max(1, games // len(changes)))
        for change in changes:
            wins[change] += trial(change.plan, numbers)
        changes = sorted(changes, key=lambda change: -wins[change])[: (len(changes) + 1) // 2]
    return changes[0] if changes else None
