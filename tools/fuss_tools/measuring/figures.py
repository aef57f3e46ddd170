"""The figures of a report and of docs/performance.md, and how each is taken."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from statistics import median

from fuss_firmware import buttons
from fuss_firmware.game.state import Game
from fuss_firmware.saves import log
from fuss_firmware.saves.store import Store
from fuss_tools.boards.files import find_board, shipped_boards
from fuss_tools.devices import Device
from fuss_tools.errors import FussError
from fuss_tools.files.reading import read_toml
from fuss_tools.files.settings import settings_record
from fuss_tools.flashing.serial_link import Link
from fuss_tools.measuring.positions import hardest_advice
from fuss_tools.measuring.used_save import used_sector
from fuss_tools.playing.autoplayer import Autoplayer
from fuss_tools.probes import playing
from fuss_tools.saves.reading import BLANK_SAVE, SAVE_SIZE
from fuss_tools.simulator.machine import Machine

FIGURES = {
    "start": ("Start, from the first import to the title", "ms"),
    "press": ("A press in a menu, median", "ms"),
    "menu": ("A change of menu, median", "ms"),
    "slowest_menu": ("A change of menu, slowest", "ms"),
    "play": ("Entering play", "ms"),
    "tip": ("A game's first tip, hardest position", "ms"),
    "heap": ("Least free heap", "B"),
    "save": ("A save's round trip", "ms"),
}

_MENUS = (("title.lessons", "pause.how_to_play"), ("title.progress",), ("title.settings",))
_HAS_SAFETY_COPY = """\
from fuss_firmware.saves.safety_copy import read_copy
print(read_copy() is not None)
"""
_ROUND_TRIP = """\
import microcontroller, time
began = time.monotonic_ns()
microcontroller.nvm[{start}:{end}] = {record!r}
microcontroller.nvm[0:{size}]
print((time.monotonic_ns() - began) // 1000)
"""

Figures = Mapping[str, float]


def emulated_figures() -> Figures:
    return read_toml(Path(__file__).with_name("emulated.toml"))


def figure_table(columns: Mapping[str, Figures]) -> str:
    """In Markdown, with a column for each set of figures."""
    rows = [["What", *columns], ["---"] * (1 + len(columns))]
    for name, (words, unit) in FIGURES.items():
        rows.append([words, *(_cell(one.get(name), unit) for one in columns.values())])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _cell(value: float | None, unit: str) -> str:
    return "not measured" if value is None else f"{value:,.{int(value < 10)}f} {unit}"


def measure(link: Link, device: Device) -> Iterator[tuple[str, float]]:
    """Each figure by name, as soon as it is known."""
    script, times = _Script(device), defaultdict(list)
    timed = _play(link, script, samples_heap=False)
    for figure, (ms, _) in zip(["start", *script.figures], timed, strict=True):
        times[figure].append(ms)
    yield from ((name, median(times[name])) for name in ("start", "press", "menu", "play", "tip"))
    yield "slowest_menu", max(times["menu"])
    yield "heap", _play(link, script, samples_heap=True)[-1][1]
    if (ms_for_a_save := _round_trip(link)) is not None:
        yield "save", ms_for_a_save


@cache
def _hard_save() -> bytes:
    duo = find_board("duo")
    game = Game(duo.identity, hardest_advice(duo), 1)
    return used_sector(game=game, chosen=settings_record(speed="none"))


class _Script(Autoplayer):
    """Finds this device's presses in the simulator, and notes which figure each counts for."""

    def __init__(self, device: Device) -> None:
        super().__init__(Machine(device, nvm=_hard_save()), shipped_boards())
        self.buttons: list[str] = []
        self.figures: list[str] = []
        self.machine.settle()
        for labels in _MENUS:
            for label in labels:
                self._open(label, "menu")
            for _ in labels:
                self.press("b")
                self.figures[-1] = "menu"
        self._open("title.continue", "play")
        self.take_tip()
        self.figures[-1] = "tip"
        self.go()
        self.stored = log.used(self.machine.chip.nvm.content) - log.used(_hard_save())
        self.machine.switch_off()

    def press(self, *buttons: str) -> None:
        super().press(*buttons)
        self.buttons += buttons
        self.figures += ["press" if button == "down" else "" for button in buttons]

    def _open(self, label: str, figure: str) -> None:
        self.choose(label)
        self.figures[-1] = figure


def _play(link: Link, script: _Script, samples_heap: bool) -> list[tuple[int, int]]:
    """The ms that the start and then each press took, with the least free heap so far."""
    save, numbers = _hard_save().rstrip(log.ERASED), bytes(map(buttons.NAMES.index, script.buttons))
    link.launch(*playing(script.machine.device, save, numbers, samples_heap))
    lines = [link.wait_for("figure ").split() for _ in range(1 + len(numbers))]
    if int(lines[-1][-1]) != script.stored:
        raise FussError("the game on the device did not play as the simulator does")
    return [(int(ms), int(free)) for _, ms, free, _ in lines]


def _round_trip(link: Link) -> float | None:
    """Appends a record that changes nothing, as the game would, and reads the sector back.

    None where the game would first have to erase something, or to finish a compaction.
    """
    before = link.read_nvm(SAVE_SIZE)
    after = bytearray(before)
    has_copy = link.run(_HAS_SAFETY_COPY) != "False"
    store = Store(after, lambda: None, has_copy)  # type: ignore[arg-type]
    if store.is_read_only or (log.format_of(before) != log.FORMAT and before != BLANK_SAVE):
        return None
    store.add(log.RESUME, store.contents.fact(log.RESUME))
    start, end = log.used(before), log.used(bytes(after))
    record = bytes(after[start:end])
    took = link.run(_ROUND_TRIP.format(start=start, end=end, record=record, size=SAVE_SIZE))
    if link.read_nvm(SAVE_SIZE) != after:
        raise FussError("the device's flash did not keep a record that was added to the save")
    return int(took) / 1000
