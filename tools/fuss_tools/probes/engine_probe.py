"""Measures the engine alone, and then the animation of six aliens."""

from __future__ import annotations

import gc
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_REPEATS = 10


def _in_use() -> int:
    gc.collect()
    return int(gc.mem_alloc())  # type: ignore[attr-defined]


def measure(board_path: str, snapshot: bytes) -> None:
    """`snapshot` holds five groups of aliens that all have a step to take."""
    with open("engine_probe.bin", "rb") as file:  # the same board's table, not packed
        table = file.read()
    before = _in_use()
    from fuss_engine import die, odds, rules
    from fuss_engine.board import Board

    board = Board(table)
    position = rules.Position(board)
    # Printed last, for CircuitPython redraws its console on the display in the middle of any code.
    figures: list[tuple[str, float]] = [("engine_heap", _in_use() - before)]
    from fuss_firmware.game.replay import restored

    position = restored(snapshot, board).position
    action = min(position.legal_actions(), key=lambda action: odds.risk(position, action))
    for name, face in (("colour", 0), ("all", -2)):
        copies = [position.copy() for _ in range(_REPEATS)]
        gc.collect()
        start = time.monotonic_ns()
        for turn, copy in enumerate(copies):
            copy.act(action)
            faces = copy.faces()
            die.roll(12345, turn, len(faces))
            copy.wake(faces[face])
        figures.append(("turn_" + name, (time.monotonic_ns() - start) / _REPEATS / 1e6))
    for name, value in figures:
        print("figure", name, value)
    _animate(board_path, snapshot)
    print("probe", "done")


def _animate(board_path: str, snapshot: bytes) -> None:
    from fuss_firmware.game.replay import restored
    from fuss_firmware.play.stage import Stage
    from fuss_firmware.runtime.power_on import open_console

    console = open_console()
    file = console.boards.open_at(board_path, 0)
    before = restored(snapshot, file.board).position
    after = before.copy()
    after.aliens = [file.board.neighbours(space)[0] for space in before.aliens]
    stage = Stage(console, file, before)
    console.refresh()
    times = []

    def frames() -> Iterator[int]:
        for done in console.frames(400):
            times.append(time.monotonic_ns())
            yield done

    stage.view.walk(before, after, frames(), 3)
    print("figure frames", 1e9 * (len(times) - 1) / (times[-1] - times[0]))
