"""Plays by taps on the screen alone. It finds words by their pixels, as a player would."""

from PIL import Image

from fuss_engine import coach, odds, rules
from fuss_firmware.game.state import TO_PASS, TO_ROLL
from fuss_tools.art.font import glyph, glyph_size
from fuss_tools.boards.screen_layout import lay_out
from fuss_tools.files.languages import languages
from fuss_tools.playing.autoplayer import Autoplayer


def _lit_rows(image):
    pixels = image.convert("L").point(lambda value: value > 0).tobytes()
    return [pixels[at : at + image.width] for at in range(0, len(pixels), image.width)]


def places_of(text, screen, small=False):
    """The middle of each place where a picture has this text, from the top down."""
    width, height = glyph_size(small)
    wanted = Image.new("RGB", (len(text) * width, height))
    for column, character in enumerate(text):
        wanted.paste("white", (column * width, 0), glyph(character, small))
    rows, wanted_rows = _lit_rows(screen), _lit_rows(wanted)
    fullest = max(range(height), key=lambda y: sum(wanted_rows[y]))
    for top in range(screen.height - height + 1):
        left = -1
        while (left := rows[top + fullest].find(wanted_rows[fullest], left + 1)) >= 0:
            if all(rows[top + y].startswith(row, left) for y, row in enumerate(wanted_rows)):
                yield left + wanted.width // 2, top + height // 2


def rash_action(game):
    """One alarm, for a score to sign, and then at the aliens, so that the game soon ends."""
    position, board = game.position, game.position.board
    if not position.score():
        return max(position.legal_actions(), key=lambda action: action & rules.KIND == rules.ALARM)
    aliens = [position.aliens[alien] for alien in position.chasers(position.mover)]
    return min(
        position.legal_actions(),
        key=lambda action: min(board.distance(alien, action & rules.SPACE) for alien in aliens),
    )


class Fingers(Autoplayer):
    """Its machine also needs a `touch(x, y)`."""

    def press(self, *buttons):
        raise AssertionError(f"a finger on the screen cannot press {buttons}")

    def touch(self, x, y):
        self.machine.touch(x, y)
        self.machine.settle()

    def place_of(self, label):
        """Given in words, or by its name in the language files. Of several, the lowest."""
        label = self.words(label) if label in languages()[0].texts else label
        found = list(places_of(label, self.machine.screen(), self.machine.device.screen.small))
        assert found, f"no {label} in:\n{self.machine.text()}"
        return found[-1]

    def choose(self, *labels):
        for label in labels:
            self.touch(*self.place_of(label))

    def sees(self, name):
        return self.words(name) in self.machine.text()

    def centre(self, space):
        screen = self.machine.device.screen
        x, y = lay_out(self.plan, screen).centres[space]
        return x, y + (0 if screen.tiny else glyph_size(screen.small)[1] + 2)

    def aim(self, action):
        self.touch(*self.centre(action & rules.SPACE))

    def take_turn(self, action):
        turns = self._begin_turn()
        self.aim(action)
        self.aim(action)
        sure = self.words("play.sure") % "Ⓨ"
        if sure in self.machine.text():
            self.choose(sure[sure.index("Ⓨ") :])
        self._end_turn(turns)

    def play_rashly(self):
        while not self.game.is_over():
            self.take_turn(rash_action(self.game))
        if self.sees("hint.skip"):
            self.choose("hint.skip")

    def follow_coach(self):
        turns = self._begin_turn()
        self.choose("hint.tip")
        if self.sees("tip.question"):
            self.choose("hint.yes")
        self.choose("hint.go")
        self._end_turn(turns)

    def _begin_turn(self):
        if self.sees("hint.play_on"):
            self.choose("hint.play_on")
        if len(self.game.position.players) == 2:
            self.machine.run(600)  # the hand-over
        return self.game.turns

    def _end_turn(self, turns_before):
        assert self.game.turns == turns_before + 1, self.machine.text()
        if self._is_asked(TO_PASS):
            self.choose("hint.yes")
        if self._is_asked(TO_ROLL):
            self.choose(*["hint.order"] * coach.best_ending(odds.endings(self.game.position)))
            self.choose("hint.ok")

    def finish(self, initials):
        """From the screen that sums up a game."""
        self.choose("hint.next")
        if self.sees("ending.initials_heading"):
            self.choose(*initials.decode(), "✓")
