"""A record's game: in words for people, and as JSON for programs."""

from collections.abc import Iterator

from fuss_engine import odds, rules
from fuss_engine.rules import Position
from fuss_tools.boards.plan import Plan
from fuss_tools.errors import counted, listed
from fuss_tools.files.reading import Table
from fuss_tools.records.record import COLOURS, ROLLS, Record, Step, Turn, action_text
from fuss_tools.records.setup import describe

_OUTCOMES = {rules.PLAYING: "playing", rules.WON: "won", rules.CAUGHT: "caught", rules.DAWN: "dawn"}


def summary(plan: Plan, position: Position) -> Table:
    setup = describe(plan, position)
    return {
        "outcome": _OUTCOMES[position.outcome],
        "score": position.score(),
        "to_move": position.mover + 1 if position.outcome == rules.PLAYING else None,
        **{key: setup[key] for key in ("players", "aliens", "levels")},
        "risk": {
            action_text(plan, action): list(odds.risk(position, action))
            for action in position.legal_actions()
        },
        **{key: setup[key] for key in ("chasing", "panic", "dawn") if key in setup},
    }


def in_words(record: Record) -> Iterator[str]:
    plan = record.plan
    yield f"{plan.name}, for {'one player' if plan.players == 1 else 'two players'}"
    for number, (before, turn, steps, after) in enumerate(record.replay(), 1):
        sentences = [_action(plan, before, turn.action), *_roll(plan, turn, steps)]
        yield f"{number:3}. {' '.join(sentences + _capture(plan, after))}"
    end = record.end()
    awake = f"{end.houses_awake()} of {plan.reds} red spaces awake"
    if end.outcome == rules.WON:
        yield f"Won. Score {end.score()}: {sum(end.levels)} in alarms and 15 for the win."
    elif end.outcome == rules.CAUGHT:
        yield f"Caught, with {awake}. Score {end.score()}."
    elif end.outcome == rules.DAWN:
        yield f"Dawn: the men in black arrive, with {awake}. Score {end.score()}."
    else:
        if end.house_rules.dawn:
            awake += f" and {counted(end.turns_left(), 'turn')} until dawn"
        yield f"Still playing, with {awake}. Score {end.score()}. {_who(plan, end.mover)} can:"
        for action, (fatal, faces) in summary(plan, end)["risk"].items():
            yield f"     {action} (risk {fatal}/{faces})"


def _who(plan: Plan, player: int) -> str:
    return "The player" if plan.players == 1 else f"Player {player + 1}"


def _colours(aliens: list[int]) -> str:
    return listed([COLOURS[alien] for alien in aliens])


def _action(plan: Plan, before: Position, action: int) -> str:
    who, space, kind = _who(plan, before.mover), action & rules.SPACE, action & rules.KIND
    if kind == rules.ALARM:
        return f"{who} raises the alarm on {plan.names[space]} to {before.level(space) + 1}."
    return f"{who} {'moves' if kind == rules.MOVE else 'jumps'} to {plan.names[space]}."


def _roll(plan: Plan, turn: Turn, steps: list[Step]) -> Iterator[str]:
    if turn.passed is not None:
        yield f"They pass {COLOURS[turn.passed]} to their partner."
    if turn.roll is not None:
        walks = [
            f"{_colours(group)} {'steps' if len(group) == 1 else 'step'} to {plan.names[reached]}"
            for group, _, reached in steps
        ]
        source = "die" if plan.players == 1 else "card"
        yield f"The {source} shows {ROLLS[turn.roll]}: {'; '.join(walks) or 'nobody steps'}."


def _capture(plan: Plan, after: Position) -> list[str]:
    if after.capture is None:
        return []
    player, how = after.capture
    space = after.players[player]
    aliens = _colours([alien for alien, at in enumerate(after.aliens) if at == space])
    cause = {
        rules.RAN_INTO: f"by running into {aliens}",
        rules.OUTNUMBERED: f"by {aliens}, with the alarm at {after.level(space)}",
        rules.WOKEN_BESIDE: "by a woken alien that was already there",
    }[how]
    return [f"{_who(plan, player)} is caught on {plan.names[space]} {cause}."]
