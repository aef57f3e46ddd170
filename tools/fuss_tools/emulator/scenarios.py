"""What the device test plays, and the figures that it takes on the way."""

import re
from collections import defaultdict
from collections.abc import Sequence

from fuss_engine import odds, rules
from fuss_engine.rules import Position
from fuss_firmware.drive import board_path
from fuss_firmware.saves import log, scores
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.entry import Entry
from fuss_firmware.saves.game import Game
from fuss_firmware.saves.shortest import shortest_log
from fuss_tools.boards.files import find_board, shipped_boards
from fuss_tools.boards.keys import key_to
from fuss_tools.boards.plan import Plan
from fuss_tools.emulator import positions
from fuss_tools.emulator.twin import Timing, Twin
from fuss_tools.errors import FussError
from fuss_tools.saves import BLANK_SAVE, SAVE_SIZE, game_in, save_holding, scores_in
from fuss_tools.settings import settings_record

_LONGEST_GAME = 10
_NIGHT_ONE = ("down", "right", "up")


class Scenarios:
    """Each public method starts from a power cut, so any of them can run alone."""

    def __init__(self, twin: Twin) -> None:
        self.twin = twin
        self.figures: dict[str, list[float]] = defaultdict(list)
        self._solo, self._duo = find_board("solo"), find_board("duo")

    def first_game(self) -> None:
        """From a blank device to a stored score, with a power cut in the middle."""
        self.twin.power_on()
        self._screens("a")
        self._steps("down")
        self._screens("a", "a", "a")
        self._steps(*_NIGHT_ONE)
        self._enter_play()
        self._run_at_aliens(turns=2)
        self._boot(None)
        self._enter_play()
        self._run_at_aliens(turns=_LONGEST_GAME - 2)
        self._finish_game()
        if len(scores_in(self.twin.rig.nvm)) != 1:
            raise FussError("the emulated device stored no score")

    def self_test(self) -> None:
        """Y is held at power-on, and then a button is tried."""
        twin = self.twin
        twin.machine.power_cycle()
        twin.machine.chip.nvm.content = BLANK_SAVE
        twin.machine.settle()
        usual = twin.machine.screen()
        twin.power_on(holding="y")
        if twin.rig.screen() == usual:
            raise FussError("a button held at power-on did not start the self-test")
        twin.press("left")

    def menus(self) -> None:
        """Every page, on a well-used sector, and then a compaction at power-on."""
        self._boot(self._used_sector(room=1010))
        for row, inside in (
            (1, ["a", "b", "b"]),
            (2, ["b"]),
            (3, ["a", "b"]),
            (4, ["b"]),
            (5, ["b"]),
        ):
            self._steps(*(["down"] * row if row < 3 else ["up"] * (6 - row)))
            self._screens("a")
            if row == 5:
                self._steps("down", "down", "right")
            self._screens(*inside)
        self.twin.power_on(None, compare=False)
        if log.used(self.twin.rig.nvm) > SAVE_SIZE // 2 or len(scores_in(self.twin.rig.nvm)) < 20:
            raise FussError("the emulated device did not compact its sector")

    def hard_positions(self) -> None:
        for chasers, figure in ((3, "risk"), (5, "risk_worst")):
            position, move = positions.hardest_risk(self._duo, chasers)
            self._resume(self._duo, position)
            timing = self.twin.press(self._key(self._duo, position, move), aims=True)
            self.figures["first_pixels"].append(timing.first_change)
            self.figures[figure].append(timing.above_hints)
        self._resume(self._duo, positions.hardest_advice(self._duo))
        self.figures["coach"].append(self.twin.press("y").last_change)

    def engine(self) -> None:
        position = positions.hardest_risk(self._duo, 5)[0]
        snapshot = Game(self._duo.identity, position, 1).snapshot()
        self.twin.power_on(save_holding(None), compare=False)
        call = f"measure({board_path(self._duo.identity)!r}, {snapshot!r})"
        printed = self._probe(f"from engine_probe import measure; {call}", b"probe done")
        figures = dict(re.findall(r"figure (\w+) ([\d.]+)", printed))
        for name in ("engine_heap", "turn_colour", "turn_all", "frames"):
            if name not in figures:
                raise FussError(f"the probe gave no figure for {name}:\n{printed}")
            self.figures[name].append(float(figures[name]))

    def heap(self) -> None:
        """Three rounds of a short game, the other screens, and last the coach for two players.

        The names in a module stay in memory after it is dropped, so the coach comes after them all.
        """
        twin, quick = self.twin, settings_record(speed="none")
        twin.power_on(self._used_sector(SAVE_SIZE, quick), compare=False)
        twin.waits_for = b" bytes\r"
        self._probe("import heap_probe", twin.waits_for)
        at_title = []
        for _ in range(3):
            self._presses("a", "a", *_NIGHT_ONE, "a")
            self._run_at_aliens(_LONGEST_GAME, timed=False)
            self._finish_game(timed=False)
            at_title.append(self._heap_now()[0])
        self._presses("down", "down", "a", "a", "b", "b")
        self._presses("down", "a", "a", *_NIGHT_ONE, "a")
        self._presses("b", "down", "a", "b", "b", "up", "up", "a", "b")
        self._presses("y", "y", "x", "a", "a", "b", "up", "a")
        self.figures["title_heap"] += [*at_title, self._heap_now()[0]]
        self.figures["least_heap"].append(self._heap_now()[1])
        self.figures["heap_growth"].append(at_title[1] - at_title[2])

    def _heap_now(self) -> tuple[int, int]:
        free, least = re.findall(r"heap (\d+) (\d+)", self.twin.rig.console())[-1]
        return int(free), int(least)

    def _probe(self, line: str, until: bytes) -> str:
        """Stop the game, and run a line at a fresh prompt."""
        rig = self.twin.rig
        rig.type(b"\x03")
        rig.run(2000, until=b"Press any key")
        rig.type(b"\r")
        rig.run(2000, until=b">>> ")
        rig.serial.clear()
        for start in range(0, len(line), 32):
            rig.type(line[start : start + 32].encode())
            rig.run(10)
        rig.type(b"\r")
        rig.run(10_000, until=until)
        if until not in rig.serial:
            raise FussError(f"a probe failed:\n{rig.console()}")
        return rig.console()

    def _boot(self, nvm: bytes | None) -> None:
        taken = self.twin.power_on(nvm, compare=False)
        if self.twin.boots > 1:  # the first boot waits a second more, to write boot_out.txt
            self.figures["boot"].append(taken)
        free = re.findall(r"ready, (\d+) bytes", self.twin.rig.console())[-1]
        self.figures["title_heap"].append(int(free))

    def _resume(self, plan: Plan, position: Position) -> None:
        self._boot(save_holding(Game(plan.identity, position, 1)))
        self._enter_play()

    def _presses(self, *buttons: str) -> list[Timing]:
        return [self.twin.press(button) for button in buttons]

    def _steps(self, *buttons: str) -> None:
        self.figures["first_pixels"] += [timing.first_change for timing in self._presses(*buttons)]

    def _screens(self, *buttons: str) -> None:
        self.figures["menu"] += [t.last_change for t in self._presses(*buttons)]

    def _enter_play(self) -> None:
        self.figures["play"].append(self.twin.press("a").last_change)

    def _game(self) -> Game | None:
        return game_in(self.twin.rig.nvm, shipped_boards())

    def _key(self, plan: Plan, position: Position, move: int) -> str:
        return key_to(plan, self.twin.rig.device.screen, position.players[position.mover], move)

    def _run_at_aliens(self, turns: int, timed: bool = True) -> None:
        """The quickest way to end a game."""
        for _ in range(turns):
            game = self._game()
            if game is None or game.position.outcome != rules.PLAYING:
                return
            position = game.position

            def nearness(move: int, position: Position = position) -> tuple[int, int]:
                steps = min(position.board.distance(alien, move) for alien in position.aliens)
                return odds.risk(position, move)[0], -steps

            move = max(position.board.neighbours(position.players[0]), key=nearness)
            key = self._key(self._solo, position, move)
            aim = self.twin.press(key, aims=timed)
            self.twin.press(key)
            if timed:
                self.figures["first_pixels"].append(aim.first_change)
                self.figures["risk"].append(aim.above_hints)
            if "Order" in self.twin.machine.text():
                self._presses("a")

    def _finish_game(self, timed: bool = True) -> None:
        """From the capture, by way of the review, the initials and the scores, to the title."""
        screens = self._screens if timed else self._presses
        if timed:
            self._presses("a", "a")
        screens("b", "a")
        if "initials" in self.twin.machine.text():
            (self._steps if timed else self._presses)("up", "a", "a")
            screens("a", "b")

    def _used_sector(self, room: int, chosen: bytes | None = None) -> bytes:
        """Full tables, and old moves until only `room` is left."""
        contents = Contents(save_holding(None, chosen))
        for plan in shipped_boards():
            contents.tables[plan.identity] = b"".join(
                map(_modest_score, range(scores.TABLE_LENGTH))
            )
        sector = shortest_log(contents)
        while len(sector) < SAVE_SIZE - room:
            sector += log.move(0, len(sector))
        return sector.ljust(SAVE_SIZE, log.ERASED)


def _modest_score(rank: int) -> bytes:
    """Low enough for any game to beat, so that each round enters a full table."""
    entry = Entry()
    entry.turns, entry.night, entry.hinted = 100 + rank, 1234 * (rank % 2), rank % 3 == 0
    return entry.pack()


NAMES: Sequence[str] = ("self_test", "first_game", "menus", "hard_positions", "engine", "heap")
