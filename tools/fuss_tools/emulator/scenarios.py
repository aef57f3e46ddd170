"""What the device test plays, and the figures that it takes on the way."""

import math
import re
from collections import defaultdict

from fuss_engine import odds, rules
from fuss_engine.rules import Position
from fuss_firmware.drive import board_path
from fuss_firmware.game.state import TO_ROLL, Game
from fuss_firmware.saves import log
from fuss_tools.boards.files import find_board
from fuss_tools.boards.plan import Plan
from fuss_tools.emulator.cable import Cable
from fuss_tools.emulator.power_cuts import check_compaction
from fuss_tools.emulator.twin import Timing, Twin
from fuss_tools.errors import FussError
from fuss_tools.files.settings import settings_record
from fuss_tools.flashing.serial_link import Link
from fuss_tools.measuring import positions
from fuss_tools.measuring.figures import figure_table, measure
from fuss_tools.measuring.used_save import used_sector
from fuss_tools.playing.autoplayer import Autoplayer
from fuss_tools.records.tour import built_in_plans, tour
from fuss_tools.saves.reading import SAVE_SIZE, save_holding, scores_in

_LONGEST_GAME = 20
_LONG_PRESS_MS = 1100
_TUNING_MS = 400  # the panel starts again after a pause
_INITIALS = b"AAA"  # as they are offered


class TimedHands(Autoplayer):
    """Presses the buttons of both: it reads the simulator, and times the chip."""

    def __init__(self, twin: Twin) -> None:
        super().__init__(twin.machine, built_in_plans())
        self.twin = twin
        self.figures: dict[str, list[float]] = defaultdict(list)
        self._timings: list[Timing] = []

    def press(self, *buttons: str) -> None:
        self._timings += [self.twin.press(button) for button in buttons]

    def point_at(self, label: str) -> None:
        earlier = len(self._timings)
        super().point_at(label)
        self.figures["first_pixels"] += [timing.first_change for timing in self._timings[earlier:]]

    def aim_timed(self, action: int, figure: str = "risk") -> None:
        self.aim(action)
        self.figures["first_pixels"].append(self._timings[-1].first_change)
        self.note_last_press(figure)

    def note_last_press(self, figure: str) -> None:
        self.figures[figure].append(self._timings[-1].last_change)


class Scenarios:
    """Each public method starts from a power cut, so any of them can run alone."""

    def __init__(self, twin: Twin) -> None:
        self.twin, self._hands = twin, TimedHands(twin)
        self.timings = self._hands.figures
        self._solo, self._duo = find_board("solo"), find_board("duo")

    def self_test(self) -> None:
        """The sign of life, the self-test by a held button, and the tuning of a wired panel."""
        twin, rig = self.twin, self.twin.rig
        twin.power_on(holding="right")
        if self._hands.words("self_test.heading") not in twin.machine.text():
            raise FussError("a button held at power-on did not start the self-test")
        if not rig.device.panel_pins:
            return
        lit = (
            moment for moment, frame in rig.led_frames if moment > twin.powered_at and any(frame[0])
        )
        if twin.machine.chip.parts.strip and not next(lit, math.inf) < rig.first_byte:
            raise FussError("the LEDs gave no sign of life before the panel was touched")
        twin.press("b", hold_ms=_LONG_PRESS_MS)
        for button in ("right", "left", "down", "right", "up", "up", "right", "b"):
            twin.press(button, then_ms=_TUNING_MS)

    def last_turns(self) -> None:
        """The quickest way to a stored score."""
        self._win_from_a_save(self._solo)

    def two_players(self) -> None:
        """Each takes a turn, and the second wins."""
        self._win_from_a_save(self._duo)

    def first_game(self) -> None:
        """From a blank device to a stored score, with a power cut in the middle."""
        hands = self._hands
        self.twin.power_on()
        hands.choose("language.name")
        hands.choose("welcome.answer_no")
        self._start_night_one("title.solo")
        self._run_at_aliens(turns=2)
        self._boot(None)
        hands.choose("title.continue")
        self._run_at_aliens(_LONGEST_GAME)
        self._store_score()

    def menus(self) -> None:
        """The pages below the title, on a well-used sector, and then a compaction at power-on."""
        hands = self._hands
        self._boot(used_sector(room=1010))
        for page in ("two_players", "lessons", "progress", "settings"):
            hands.choose(f"title.{page}")
            if page == "settings":
                hands.point_at("setting.speed")
                hands.press("right")  # which leaves too little room for a game
            else:
                hands.press("b")
        self.twin.power_on(None, compare=False)
        if log.used(self.twin.rig.nvm) > SAVE_SIZE // 2 or len(scores_in(self.twin.rig.nvm)) < 20:
            raise FussError("the emulated device did not compact its sector")

    def tour(self) -> None:
        """The choice of an estate, a race that is played on until dawn, and its review."""
        hands, estate = self._hands, tour()[-1]
        self._boot(used_sector())
        hands.choose("title.tour")
        hands.press("left", "a", "b", "b")
        position = estate.start.copy()
        position.turns = position.house_rules.dawn - 1
        self._resume(estate.plan, position)
        hands.press("b")
        hands.follow_coach()
        hands.press("b", "a", "b", "up")
        hands.choose("title.why_lost")
        hands.note_last_press("race_review")
        hands.press("a", "b")

    def compaction(self) -> None:
        if not self.twin.boots:  # the first boot also writes boot_out.txt
            self.twin.power_on(compare=False)
        print(check_compaction(self.twin, used_sector(room=300)))

    def hard_positions(self) -> None:
        for chasers, figure in ((3, "risk"), (5, "risk_worst")):
            position, move = positions.hardest_risk(self._duo, chasers)
            self._resume(self._duo, position)
            self._hands.aim_timed(move, figure)
        self._resume(self._duo, positions.hardest_advice(self._duo))
        self._hands.take_tip()

    def race_tips(self) -> None:
        """The first and the next, on the last estate for one and the last for two."""
        hands = self._hands
        for estate in {estate.plan.players: estate for estate in tour()}.values():
            for search in (positions.hardest_advice, positions.hardest_race_turn):
                self._resume(estate.plan, search(estate.plan, estate.start.house_rules))
                for _ in range(2):
                    hands.take_tip()
                    hands.note_last_press("race_tip")
                    hands.press("b")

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
            self.timings[name].append(float(figures[name]))

    def figures(self) -> None:
        """What `fuss doctor --report` measures, by the same code and through a serial port."""
        self.twin.power_on(used_sector(), compare=False)
        cable = Cable(self.twin.rig)
        try:
            with Link(cable.port, Cable.SLOWNESS) as link:
                print(figure_table({"Emulated": dict(measure(link, self.twin.rig.device))}) + "\n")
        finally:
            cable.unplug()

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
        taken = self.twin.power_on(nvm)
        if self.twin.boots > 1:  # the first boot waits a second more, to write boot_out.txt
            self.timings["boot"].append(taken)

    def _resume(self, plan: Plan, position: Position) -> None:
        quick = settings_record(speed="fast")
        self._boot(save_holding(Game(plan.identity, position, 1), quick))
        self._hands.choose("title.continue")

    def _start_night_one(self, players: str) -> None:
        """On a night, the chip and the simulator get the same rolls."""
        hands = self._hands
        hands.choose(players)
        hands.press("a")
        hands.point_at("new_game.label_night")
        hands.press("right")
        hands.choose("new_game.label_start")

    def _win_from_a_save(self, plan: Plan) -> None:
        """Every player's house wants one more alarm, and the aliens are still in their saucer."""
        position = Position(plan.board)
        position.levels[:] = bytes([rules.AWAKE_LEVEL] * plan.reds)
        for player in range(plan.players):
            position.players[player] = player
            position.levels[player] -= 1
        self._resume(plan, position)
        for house in range(plan.players):
            self._take(rules.ALARM + house)
        if self._hands.game.position.outcome != rules.WON:
            raise FussError("the last alarm did not win the game")
        self._store_score()

    def _run_at_aliens(self, turns: int) -> None:
        """The quickest way to end a game, after the one alarm that earns it a score."""
        for _ in range(turns):
            position = self._hands.game.position
            if position.outcome != rules.PLAYING:
                return
            if not position.score():
                self._take(_towards_an_alarm(position))
                continue

            def nearness(move: int, position: Position = position) -> tuple[int, int]:
                steps = min(position.board.distance(alien, move) for alien in position.aliens)
                return odds.risk(position, move)[0], -steps

            self._take(max(position.board.neighbours(position.players[0]), key=nearness))

    def _take(self, action: int) -> None:
        hands = self._hands
        hands.aim_timed(action)
        hands.go()
        if hands.game.phase == TO_ROLL and not hands.game.is_over():
            hands.press("a")  # the order that is offered

    def _store_score(self) -> None:
        self._hands.finish(_INITIALS)
        if len(scores_in(self.twin.rig.nvm)) != 1:
            raise FussError("the emulated device stored no score")


def _towards_an_alarm(position: Position) -> int:
    board, here = position.board, position.players[0]
    if here < board.reds:
        return rules.ALARM + here
    house = min(range(board.reds), key=lambda house: board.distance(here, house))
    return min(board.neighbours(here), key=lambda move: board.distance(move, house))


NAMES = [name for name in vars(Scenarios) if not name.startswith("_")]
