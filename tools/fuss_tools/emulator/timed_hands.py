"""Hands on both the emulated chip and the simulator. They read the simulator, and time the chip."""

from collections import defaultdict

from fuss_tools.boards.files import shipped_boards
from fuss_tools.emulator.twin import Timing, Twin
from fuss_tools.playing.autoplayer import Autoplayer


class TimedHands(Autoplayer):
    def __init__(self, twin: Twin) -> None:
        super().__init__(twin.machine, shipped_boards())
        self.twin = twin
        self.figures: dict[str, list[float]] = defaultdict(list)
        self._timings: list[Timing] = []

    def press(self, *buttons: str) -> None:
        self._timings += [self.twin.press(button) for button in buttons]

    def note(self, figure: str) -> None:
        """The last press counts for this figure, up to its last changed pixel."""
        self.figures[figure].append(self._timings[-1].last_change)

    def point_at(self, label: str) -> None:
        earlier = len(self._timings)
        super().point_at(label)
        if self.twin.waits_for:  # under a probe, nothing is drawn
            return
        for timing in self._timings[earlier:]:
            self.figures["first_pixels"].append(timing.first_change)
            self.figures["step"].append(timing.last_change)

    def open(self, label: str, figure: str = "menu") -> None:
        self.choose(label)
        self.note(figure)

    def turn_page(self, *buttons: str) -> None:
        for button in buttons:
            self.press(button)
            self.note("menu")

    def aim_timed(self, action: int, figure: str = "risk") -> None:
        self.aim(action)
        self.figures["first_pixels"].append(self._timings[-1].first_change)
        self.note(figure)
