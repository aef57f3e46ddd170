"""The settings. Each change is stored at once."""

from __future__ import annotations

from fuss_firmware.built import SETTING_ROWS, go, setting
from fuss_firmware.buttons import FORM_BUTTONS, LEFT, A, B
from fuss_firmware.hardware import lights, patterns, sound
from fuss_firmware.menus.dialogs import ask
from fuss_firmware.menus.menu import Menu
from fuss_firmware.menus.page import Page
from fuss_firmware.saves import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.built import Next
    from fuss_firmware.console import Console

_ROWS = SETTING_ROWS


def show(console: Console, paused: bool = False, row: int = 0) -> Next:
    say, settings = console.say, console.settings
    hints = [say("hint.change"), say("hint.ok"), say("hint.back")]
    menu = Menu(
        Page(console, say("settings.heading"), hints, estate=False, quick=True),
        [say(label) for _, label, _, _ in _ROWS] + [say("setting.erase")],
        row,
        values=[say(choices[settings.choice(byte)]) for byte, _, _, choices in _ROWS] + [b""],
        notes=[say(note) for _, _, note, _ in _ROWS] + [say("setting_note.erase")],
    )
    while (button := menu.press(FORM_BUTTONS)) != B:
        row = menu.selected
        if row < len(_ROWS):
            byte, _, _, choices = _ROWS[row]
            _change(console, byte, -1 if button == LEFT else 1)
            menu.set_value(row, say(choices[settings.choice(byte)]))
            if byte == setting("language") or console.store.needs_restart():
                return go("settings", paused, row)
        elif button == A:
            _erase_scores(console)
            return go("settings", paused, row)
    return go("game") if paused else go("title")


def _change(console: Console, byte: int, step: int) -> None:
    console.settings.turn(byte, step)
    console.save_settings()
    console.apply_settings()
    if byte == setting("sound"):
        console.sound.play(sound.alarm(2))
    console.lights.show(patterns.ALIEN_COLOURS[:4] if byte == setting("lights") else lights.DARK)


def _erase_scores(console: Console) -> None:
    say = console.say
    answers = [say("settings.answer_keep"), say("settings.answer_erase")]
    for question in (say("settings.erase_question"), say("settings.erase_again")):
        if ask(console, say("settings.erase_heading"), question, answers) != 1:
            return
    console.store.add(log.ERASE_SCORES)
