"""What the coming roll can do: the exact risk of an action, and the ways that `all` can end."""

from __future__ import annotations

from fuss_engine.rules import ALL, CAUGHT, PLAYING, WON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fuss_engine.rules import Position

    # An order of the groups, each named by a colour, and the position that it leads to.
    Ending = tuple[list[int], Position]


def risk(position: Position, action: int) -> tuple[int, int]:
    """How many faces end in a capture this turn after `action` and no pass, and of how many."""
    return len(fatal_faces(position.after(action))), len(position.faces())


def fatal_faces(acted: Position) -> list[int]:
    """The rolls that would end in a capture, once the mover has acted."""
    if acted.outcome != PLAYING:
        return [] if acted.outcome == WON else acted.faces()
    fatal = [alien for alien in acted.chasers(acted.mover) if _catches_alone(acted, alien)]
    if _all_catches_mover(acted) or _all_catches_partner(acted):
        fatal.append(ALL)
    return fatal


def endings(acted: Position) -> list[Ending]:
    """The different ways in which `all` can end: each safe one, then one capture if there is any.

    A capture ends the game with the same score wherever the other aliens stand, so it counts once.
    """
    groups = acted.groups()
    rivals = [] if _all_catches_mover(acted) else _rivals(acted, groups)
    found: list[Ending] = []
    fatal: list[Ending] = []
    for first, caught in _orders(acted, rivals):
        if not (caught and fatal):
            order = first + [group[0] for group in groups if group[0] not in first]
            after = acted.copy()
            after.wake(ALL, order)
            (fatal if after.outcome == CAUGHT else found).append((order, after))
    return found + fatal


def _catches_alone(acted: Position, alien: int) -> bool:
    origin = acted.aliens[alien]
    if origin == acted.players[acted.mover]:
        return True
    reached = acted.fewest_aliens_then_right_hand(origin)
    if acted.player_on(reached) is None:
        return False
    return acted.outnumber_alarm(acted.aliens.count(reached) + 1, reached)


def _all_catches_mover(acted: Position) -> bool:
    """No order matters here: every chaser next door arrives, whoever goes first."""
    here = acted.players[acted.mover]
    away = [acted.board.distance(acted.aliens[alien], here) for alien in acted.chasers(acted.mover)]
    arriving = away.count(1)
    crowd = acted.aliens.count(here) + arriving
    return 0 in away or (arriving > 0 and acted.outnumber_alarm(crowd, here))


def _all_catches_partner(acted: Position) -> bool:
    """True if every order runs into the partner."""
    here, partner = acted.players[acted.mover], acted.players[acted.mover - 1]
    if partner == here:
        return False
    may_come = must_come = 0
    for alien in acted.chasers(acted.mover):
        ways = list(acted.board.ways(acted.aliens[alien], here))
        may_come += partner in ways
        must_come += ways == [partner]
    if not may_come or not acted.outnumber_alarm(acted.aliens.count(partner) + may_come, partner):
        return False
    if acted.outnumber_alarm(must_come, partner):
        return True
    return all(caught for _, caught in _orders(acted, _rivals(acted, acted.groups())))


def _rivals(acted: Position, groups: list[list[int]]) -> list[list[int]]:
    """The groups whose turn matters: they leave or may reach a fork's exit or the partner."""
    here, partner = acted.players[acted.mover], acted.players[acted.mover - 1]
    contested = [] if partner == here else [partner]
    touched = []
    for group in groups:
        origin = acted.aliens[group[0]]
        ways = list(acted.board.ways(origin, here))
        if len(ways) > 1:
            contested += ways
        touched.append(ways + [origin])
    return [
        group
        for group, spaces in zip(groups, touched)
        if any(space in contested for space in spaces)
    ]


def _orders(acted: Position, groups: list[list[int]]) -> Iterator[tuple[list[int], bool]]:
    """Orders of `groups` that end differently, and whether each ends in a capture.

    Two orders that reach the same position part way go on as one, which cuts 120 to a few dozen.
    """
    trial = acted.copy()
    seen = set()
    unfinished: list[tuple[list[int], list[int]]] = [([], acted.aliens)]
    while unfinished:
        order, aliens = unfinished.pop()
        if len(order) == len(groups):
            yield order, False
        for group in reversed(groups):
            if group[0] not in order:
                trial.aliens, trial.outcome = aliens[:], PLAYING
                trial.step(group)
                reached = bytes(trial.aliens)
                if trial.outcome == CAUGHT:
                    yield order + [group[0]], True
                elif reached not in seen:
                    seen.add(reached)
                    unfinished.append((order + [group[0]], trial.aliens))
