"""A puzzle: win in so many turns, against a die that picks the most testing roll."""

from __future__ import annotations

from fuss_engine import rules
from fuss_firmware import drive
from fuss_firmware.assets import puzzle_tables
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import TINY, text_id, text_ids
from fuss_firmware.buttons import A, B
from fuss_firmware.game.state import Game
from fuss_firmware.play import turns
from fuss_firmware.play.mode import Mode
from fuss_firmware.play.stage import Stage
from fuss_firmware.runtime import memory
from fuss_firmware.runtime.routes import go
from fuss_firmware.saves import log
from fuss_firmware.ui.line import icon
from fuss_firmware.ui.style import GOLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Final

    from fuss_engine.odds import Ending
    from fuss_firmware.play.mode import Tip
    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

_PROGRESS: Final = "fuss_firmware.saves.progress"
_PLAYBACK: Final = "fuss_firmware.play.review.playback"
_REFUTATION: Final = "fuss_firmware.play.review.lost_puzzle"
# Ways out that lead back into this puzzle.
_RETRY: Final = ("retry",)
_TAKE_BACK: Final = ("take back",)


def show(console: Console, number: int) -> Route:
    """`number` is the puzzle's id. Nothing is stored but that it has been solved."""
    console.game = None  # a waiting game can be read from the save again, and its room is needed
    with open(drive.PUZZLES_FILE, "rb") as file:
        ids, themes = puzzle_tables.listing(file)
        place = ids.find(bytes((number,)))
        if place < 0:
            return go("puzzles")
        referee = puzzle_tables.Referee(file, place)
    set_names = text_ids("puzzle_set", "shelter jumps right_hand order passing")
    name = translate(set_names[themes[place]])
    name += b" %d" % (place - themes.find(themes[place : place + 1]) + 1)
    puzzle = Puzzle(console, referee, name, ids[place:] + ids[:place])
    while (leaving := turns.play(puzzle)) in (_RETRY, _TAKE_BACK):
        puzzle.go_back(0 if leaving == _RETRY else puzzle.game.turns - 1)
    return leaving


class Puzzle(Mode):
    def __init__(
        self, console: Console, referee: puzzle_tables.Referee, name: bytes, ids: bytes
    ) -> None:
        """`ids` starts with this puzzle's, and goes round them all."""
        file = console.boards.open(referee.board_id)
        game = Game(referee.board_id, referee.start(file.board), 0)
        super().__init__(Stage(console, file, game.position, name), game)
        self._referee, self._ids = referee, ids
        self._earlier: list[tuple[rules.Position, int]] = []  # each turn's start, and its verdict
        self._wrong_order = False

    def go_back(self, turn: int) -> None:
        """To the start of that turn, counted from 0."""
        position, self._referee.verdict = self._earlier[turn]
        self.game = Game(self._referee.board_id, position, 0)
        self._wrong_order = False
        self.stage.show(position)

    def before_turn(self) -> Route | None:
        game = self.game
        self._judge_order()
        game.hinted = False
        if not self._referee.is_winning():
            return self.after_game()
        self._earlier[game.turns :] = [(game.position.copy(), self._referee.verdict)]
        return None

    def show_turn(self, hints: Sequence[bytes]) -> None:
        hud, position = self.stage.hud, self.game.position
        left = self._referee.within - self.game.turns
        news = [translate("puzzles.left") % left if left > 1 else translate("puzzles.last")]
        # Where the top line does not name the puzzle, this one does, or on a single line at first.
        needs_name = self.game.turns == 0 if TINY else len(position.players) == 2
        if needs_name:
            news.append(hud.title)
        hud.show_turn(position, hints, news)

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
        return action, passed, translate("puzzles.hint"), None

    def menu(self) -> Sequence[tuple[int, Route]]:
        rows = [
            (text_id("puzzles.retry"), _RETRY),
            (text_id("puzzles.leave"), go("puzzles", self._ids[0])),
        ]
        return [(text_id("puzzles.take_back"), _TAKE_BACK)] + rows if self.game.turns else rows

    def before_outcome(self) -> None:
        if self.game.position.outcome == rules.WON:
            progress = memory.load_in_play(_PROGRESS)
            progress.mark_done(self.stage.console.store, log.PUZZLES, self._ids[0])

    def after_game(self) -> Route:
        stage, position = self.stage, self.game.position
        if position.outcome == rules.WON:
            stage.hud.status(
                translate("puzzles.solved"), GOLD, [translate("hint.next"), translate("hint.list")]
            )
            coming = self._next_unsolved()
        else:
            self._refute()
            stage.show(position)
            question = translate("puzzles.undo_in_short" if TINY else "puzzles.undo")
            stage.hud.status(question, GOLD, [translate("hint.yes"), translate("hint.list")])
            coming = _TAKE_BACK
        return coming if stage.console.wait_for_press((A, B)) == A else go("puzzles", self._ids[0])

    def _judge_order(self) -> None:
        game = self.game
        if game.before and game.rolled == rules.ALL and self._referee.is_winning():
            self._referee.choose_order(game.before.after(game.action, game.passed), game.order)
            self._wrong_order = not self._referee.is_winning()

    def _refute(self) -> None:
        stage, game, referee = self.stage, self.game, self._referee
        if game.position.capture:
            memory.load_in_play(_PLAYBACK).Playback(stage).explain_capture(game.position)
            return
        with open(drive.PUZZLES_FILE, "rb") as file:
            line = referee.refutation(file, game.position, referee.within - game.turns)
        refutation = memory.load_in_play(_REFUTATION)
        if referee.verdict == puzzle_tables.TOO_SLOW:
            refutation.show_too_slow(stage, game.position, line)
        elif self._wrong_order:
            refutation.show_trap(stage, translate("puzzles.wrong_order"), game.position, line)
        else:
            verdict = translate("puzzles.refuted") % icon(game.rolled or 0)
            refutation.show_trap(stage, verdict, game.position, line)

    def _next_unsolved(self) -> Route:
        done = self.stage.console.store.contents.fact(log.PUZZLES)
        for number in self._ids:
            if not memory.load_in_play(_PROGRESS).is_done(done, number):
                return go("puzzle", number)
        return go("puzzles", self._ids[0])
