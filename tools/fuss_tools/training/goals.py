"""What a network can be trained for. To add a goal, subclass `Goal` and add it to `GOALS`.

A weight takes one byte, and the handheld's heap limits the number of hidden units.
"""

from abc import ABC, abstractmethod
from random import Random

from fuss_engine.coach import hunter_features, racer, win_coach
from fuss_engine.coach.survey import Survey
from fuss_engine.house_rules import BOOK_RULES, HouseRules
from fuss_engine.route import turns_to_win
from fuss_engine.rules import WON, Position, resting_for
from fuss_tools.boards.files import shipped_boards, street_plans
from fuss_tools.boards.medals import winning_scores
from fuss_tools.boards.plan import Plan
from fuss_tools.generator.boards import with_houses


class Goal(ABC):
    """An action's reward is the rise in `score`. The network predicts the rest, up to the best."""

    module: str
    feature_count: int
    hidden_units: int
    discount: float  # for each turn; below 1, so that the policy does not put off its rewards
    trace_decay: float  # the lambda of TD(lambda)
    longest_episode: int  # in turns
    rounds: int  # of a full training run
    replay_rounds = 60  # how long an episode is kept
    replay_ratio = 16  # episodes learnt from, for each one played
    learning_rates = 3e-3, 1e-4  # the first and the last
    shuffled_share = 0.35  # of the boards, so that the network also plays some that are new to it

    def __init__(self, players: int | None) -> None:
        self.players = players  # of the boards to train on; None for every board

    @abstractmethod
    def features(self, survey: Survey, acted: Position) -> list[int]: ...

    @abstractmethod
    def score(self, position: Position) -> int: ...

    @abstractmethod
    def best_score(self, position: Position) -> int: ...

    def boards(self, count: int, rng: Random) -> list[Plan]:
        """For one round."""
        plans = [plan for plan in shipped_boards() if self.players in (None, plan.players)]
        return rng.choices(plans, k=count)

    def house_rules(self, start: Position, rng: Random) -> HouseRules:
        """For one episode."""
        return BOOK_RULES


class Win(Goal):
    """The coach's goal. One network serves one player and two."""

    module = "win_coach"
    feature_count = win_coach.FEATURES
    hidden_units = 8
    discount = 0.99
    trace_decay = 0.5
    longest_episode = 120
    rounds = 250

    def features(self, survey: Survey, acted: Position) -> list[int]:
        return win_coach.features(survey, acted)

    def score(self, position: Position) -> int:
        return 1 if position.outcome == WON else 0

    def best_score(self, position: Position) -> int:
        return 1

    def house_rules(self, start: Position, rng: Random) -> HouseRules:
        return HouseRules(dash=rng.random() < 0.1)


class Points(Goal):
    """The hunter's goal. It has one network for a single player, the default, and one for two."""

    discount = 0.998
    trace_decay = 0.7
    longest_episode = 300
    rounds = 750

    def __init__(self, players: int | None) -> None:
        super().__init__(players or 1)
        if players == 2:
            self.module = "hunter_duo"
            self.feature_count = hunter_features.DUO_FEATURES
            self.hidden_units = 8
        else:
            self.module = "hunter_solo"
            self.feature_count = hunter_features.SOLO_FEATURES
            self.hidden_units = 12

    def features(self, survey: Survey, acted: Position) -> list[int]:
        return hunter_features.features(survey, acted)

    def score(self, position: Position) -> int:
        return position.score()

    def best_score(self, position: Position) -> int:
        return winning_scores(position.board.reds)[-1]


class Race(Goal):
    """The racer's goal. Like the hunter, it has a network for one player and one for two."""

    discount = 0.997
    trace_decay = 0.75
    longest_episode = 150
    # What a point costs is slight and shows late, so it takes many different episodes to learn.
    replay_rounds = 100
    replay_ratio = 4
    learning_rates = 2e-3, 2e-4
    shuffled_share = 0.1

    def __init__(self, players: int | None) -> None:
        super().__init__(players or 1)
        self.module = "racer_duo" if players == 2 else "racer_solo"
        self.feature_count = Points(players).feature_count + racer.FEATURES
        self.hidden_units, self.rounds = (12, 2200) if players == 2 else (16, 1200)

    def features(self, survey: Survey, acted: Position) -> list[int]:
        return racer.features(survey, acted, racer.turns_needed(acted))

    def score(self, position: Position) -> int:
        return racer.WIN_WORTH + racer.extra_points(position) if position.outcome == WON else 0

    def best_score(self, position: Position) -> int:
        """Short of the true best, which no clock leaves the time for."""
        if position.outcome == WON:
            return self.score(position)
        return racer.WIN_WORTH + racer.extra_points(position) + racer.MOST_TO_COME

    def boards(self, count: int, rng: Random) -> list[Plan]:
        """The main board, and the tour's streets with any number of houses."""
        main = next(plan for plan in shipped_boards() if plan.players == self.players)
        plans = [plan for plan in street_plans() if plan.players == self.players]
        return [
            main
            if rng.random() < 0.35
            else with_houses(plan, plan.reds - rng.choice((0, 0, 1)), rng)
            for plan in rng.choices(plans, k=count)
        ]

    def house_rules(self, start: Position, rng: Random) -> HouseRules:
        needed, aliens = turns_to_win(start, start.mover), len(start.aliens)
        spare = rng.randrange(2 * needed // 3 + 10) + (0 if any(start.levels) else 6)
        awake = aliens if rng.random() < 0.6 else rng.randrange(len(start.players), aliens)
        return HouseRules(dawn=needed + spare, resting=resting_for(start.chasing, awake))


GOALS: dict[str, type[Goal]] = {"win": Win, "points": Points, "race": Race}
