"""What a network can be trained for. To add a goal, subclass `Goal` and add it to `GOALS`.

A weight takes one byte, and the handheld's heap limits the number of hidden units.
"""

from abc import ABC, abstractmethod
from random import Random

from fuss_engine.coach import hunter_features, win_coach
from fuss_engine.coach.survey import Survey
from fuss_engine.house_rules import BOOK_RULES, HouseRules
from fuss_engine.rules import WON, Position
from fuss_tools.boards.medals import winning_scores


class Goal(ABC):
    """An action's reward is the rise in `score`. The network predicts the rest, up to the best."""

    module: str
    feature_count: int
    hidden_units: int
    discount: float  # for each turn; below 1, so that the policy does not put off its rewards
    trace_decay: float  # the lambda of TD(lambda)
    longest_episode: int  # in turns
    rounds: int  # of a full training run

    def __init__(self, players: int | None) -> None:
        self.players = players  # of the boards to train on; None for every board

    @abstractmethod
    def features(self, survey: Survey, acted: Position) -> list[int]: ...

    @abstractmethod
    def score(self, position: Position) -> int: ...

    @abstractmethod
    def best_score(self, position: Position) -> int: ...

    def house_rules(self, rng: Random) -> HouseRules:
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

    def house_rules(self, rng: Random) -> HouseRules:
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


GOALS: dict[str, type[Goal]] = {"win": Win, "points": Points}
