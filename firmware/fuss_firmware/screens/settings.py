"""The settings. Each change is stored at once."""

from __future__ import annotations

from fuss_firmware.hardware import lights, sound
from fuss_firmware.hardware.buttons import LEFT, A, B
from fuss_firmware.saves import log, settings
from fuss_firmware.ui.dialogs import ask
from fuss_firmware.ui.menu import FORM_BUTTONS, Menu
from fuss_firmware.ui.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.console import Console

_ERASE = len(settings.CHOICES)


def change_settings(console: Console) -> None:
    row: int | None = 0
    while row is not None:
        row = _form(console, row)
        if row == _ERASE:
            _erase_scores(console)


def _form(console: Console, row: int) -> int | None:
    """Returns the row that needs the page drawn anew, or None to leave."""
    say, chosen = console.texts("settings"), console.settings
    switch = say.all("switch")
    choices = [console.say.all("languages"), switch, say.all("lights"), say.all("speeds")]
    choices += [switch, switch, say.all("orders"), switch]
    values = [names[chosen[at]] for at, names in enumerate(choices)] + [b""]
    page = Page(console, say("heading"), console.say.all("form_hints"))
    menu = Menu(page, say.all("labels"), row, values=values, notes=say.all("notes"))
    while True:
        button = menu.press(FORM_BUTTONS)
        row = menu.selected
        if button == B:
            return None
        if row == _ERASE:
            if button == A:
                return row
            continue
        chosen[row] = (chosen[row] + (-1 if button == LEFT else 1)) % len(choices[row])
        menu.set_value(row, choices[row][chosen[row]])
        console.save_settings()
        console.apply_settings()
        if row == settings.LANGUAGE:
            return row
        if row == settings.SOUND:
            console.sound.play(sound.alarm(2))
        console.lights.show(lights.ALIEN_COLOURS[:4] if row == settings.LIGHTS else lights.DARK)


def _erase_scores(console: Console) -> None:
    say = console.texts("settings")
    for question in say.all("erase_questions"):
        if ask(console, say("erase_heading"), question, say.all("erase_answers")) != 1:
            return
    console.store.add(log.ERASE_SCORES)
