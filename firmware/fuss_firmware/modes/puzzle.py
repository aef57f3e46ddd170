"""A puzzle: win in so many turns, against a die that picks the most testing roll."""

from __future__ import annotations

from fuss_engine import rules
from fuss_firmware import drive, loading, puzzle_tables
from fuss_firmware.built import BRIEF, SMALL, glyphs, go, text, texts
from fuss_firmware.buttons import A, B
from fuss_firmware.hardware import lights
from fuss_firmware.play import turns
from fuss_firmware.play.mode import Mode
from fuss_firmware.play.stage import Stage
from fuss_firmware.saves import log
from fuss_firmware.saves.game import Game
from fuss_firmware.ui.icons import icon, player_icon
from fuss_firmware.ui.line import joined, padded
from fuss_firmware.ui.style import ALERT, GOLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fuss_engine.odds import Ending
    from fuss_firmware.built import Next
    from fuss_firmware.console import Console
    from fuss_firmware.play.mode import Tip

_PROGRESS = "fuss_firmware.saves.progress"


def show(console: Console, number: int) -> Next:
    """`number` is the puzzle's id. Nothing is stored but that it has been solved."""
    with open(drive.PUZZLES_FILE, "rb") as file:
        ids, themes = puzzle_tables.listing(file)
        place = ids.find(bytes((number,)))
        if place < 0:
            return go("puzzles")
        referee = puzzle_tables.Referee(file, place)
    name = console.say(texts("puzzle_set", puzzle_tables)[themes[place]])
    name += b" %d" % (place - themes.find(themes[place : place + 1]) + 1)
    puzzle = Puzzle(console, referee, name, ids[place:] + ids[:place])
    while (leaving := turns.play(puzzle)) == go("puzzle", number):
        puzzle.retry()
    return leaving


class Puzzle(Mode):
    def __init__(
        self, console: Console, referee: puzzle_tables.Referee, name: bytes, ids: bytes
    ) -> None:
        """`ids` starts with this puzzle's, and goes round them all."""
        file = console.shelf.open(drive.board_path(referee.board_id), console.say.language)
        game = Game(referee.board_id, referee.start(file.board), 0)
        board_name, file.name = file.name, name
        super().__init__(Stage(console, file, game.position), game)
        file.name = board_name
        self._referee, self._ids = referee, ids
        self._wrong_order = False

    def retry(self) -> None:
        stage, referee = self.stage, self._referee
        self.game = Game(referee.board_id, referee.start(stage.file.board), 0)
        self._wrong_order = False
        stage.console.lights.show(lights.DARK)
        stage.view.show_ghosts()
        stage.view.show(self.game.position)

    def before_turn(self) -> Next | None:
        self._judge_order()
        self.game.hinted = False
        return None if self._referee.is_winning() else self.after_game()

    def show_turn(self, hints: Sequence[bytes]) -> None:
        hud, position = self.stage.hud, self.game.position
        left, mover = self._referee.within - self.game.turns, position.mover
        words = (
            self.stage.say("puzzles.left") % left if left > 1 else self.stage.say("puzzles.last")
        )
        roll = b"" if hud.last_roll is None else icon(hud.last_roll)
        hud.show_totals(position)
        if not BRIEF:
            hud.status(
                padded(player_icon(mover) + b" " + words, hud.columns - 2) + roll, GOLD, hints
            )
            return
        parts = [words]
        if len(position.players) == 2:
            parts += [hud.team(position, mover), hud.totals(position)[0]]
        words = joined(parts + [roll] + list(hints), hud.columns - 1)
        hud.status(padded(words, hud.columns - 1) + glyphs("ⓘ"))

    def roll(self) -> int:
        game = self.game
        assert game.before
        return self._referee.choose(game.before, game.action, game.passed)

    def endings(self, acted: rules.Position) -> list[Ending]:
        """After a hint, the question opens on an order that wins."""
        endings = super().endings(acted)
        if self.game.hinted and self._referee.is_winning():
            best = self._referee.order_hint(acted)
            at = [order for order, _ in endings].index(best)
            endings.insert(0, endings.pop(at))
        return endings

    def asks_order(self) -> bool:
        return self._referee.is_winning()

    def tip(self) -> Tip:
        self.game.hinted = True
        action, passed = self._referee.hint(self.game.position)
        return action, passed, self.stage.say("puzzles.hint"), None

    def menu(self) -> Sequence[tuple[int, Next]]:
        return (
            (text("puzzles.retry"), go("puzzle", self._ids[0])),
            (text("puzzles.leave"), go("puzzles", self._ids[0])),
        )

    def before_outcome(self) -> None:
        if self.game.position.outcome == rules.WON:
            loading.extra(_PROGRESS).mark_done(self.stage.console.store, log.PUZZLES, self._ids[0])

    def after_game(self) -> Next:
        stage, say, number = self.stage, self.stage.say, self._ids[0]
        stage.view.point_at(None)
        if self.game.position.outcome == rules.WON:
            stage.hud.status(say("puzzles.solved"), GOLD, [say("hint.next"), say("hint.list")])
            coming = self._next_unsolved()
        else:
            stage.hud.status(self._failure(), ALERT, [say("hint.retry"), say("hint.list")])
            coming = go("puzzle", number)
        return coming if stage.console.press((A, B)) == A else go("puzzles", number)

    def _judge_order(self) -> None:
        game = self.game
        if game.before and game.rolled == rules.ALL and self._referee.is_winning():
            self._referee.choose_order(game.before.after(game.action, game.passed), game.order)
            self._wrong_order = not self._referee.is_winning()

    def _failure(self) -> bytes:
        say, game = self.stage.say, self.game
        if game.position.capture:
            return say("play.caught")
        if self._wrong_order:
            return say("puzzles.wrong_order")
        if self._referee.verdict == puzzle_tables.TOO_SLOW or game.rolled is None:
            return say("puzzles.too_slow" if SMALL else "puzzles.too_slow_long")
        return icon(game.rolled) + say("puzzles.refuted" if SMALL else "puzzles.refuted_long")

    def _next_unsolved(self) -> Next:
        done = self.stage.console.store.contents.fact(log.PUZZLES)
        for number in self._ids:
            if not loading.extra(_PROGRESS).is_done(done, number):
                return go("puzzle", number)
        return go("puzzles", self._ids[0])
