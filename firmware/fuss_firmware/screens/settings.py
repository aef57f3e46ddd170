"""The settings. Each change is stored at once."""

from __future__ import annotations

from fuss_firmware.assets.texts import translate
from fuss_firmware.built import setting, table
from fuss_firmware.buttons import FORM_BUTTONS, A, B, step_of
from fuss_firmware.hardware import light_patterns, lights, sound
from fuss_firmware.runtime.routes import go
from fuss_firmware.saves import log, progress
from fuss_firmware.ui.dialogs import ask
from fuss_firmware.ui.menu import Menu
from fuss_firmware.ui.page import Page
from fuss_firmware.ui.save_warnings import may_erase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route


def show(console: Console, paused: bool = False, row: int = 0) -> Route:
    settings = console.settings
    rows = [known for known in table("setting_rows") if _has_part_for(console, known[0])]

    def hints(at: int) -> list[bytes]:
        if at < len(rows):
            return [translate("hint.change"), translate("hint.ok"), translate("hint.back")]
        return [translate("hint.choose"), translate("hint.erase"), translate("hint.back")]

    menu = Menu(
        Page(console, translate("settings.heading"), hints(row), skyline=False),
        [translate(label) for _, label, _, _ in rows] + [translate("setting.erase")],
        row,
        values=[translate(choices[settings.choice(byte)]) for byte, _, _, choices in rows] + [b""],
        notes=[translate(note) for _, _, note, _ in rows] + [translate("setting_note.erase")],
    )
    while (button := menu.wait_for_press(FORM_BUTTONS, hints=hints)) != B:
        row = menu.selected
        if row == len(rows):
            if button == A:
                del menu  # or it would share the heap with the question
                _erase_scores(console)
                return go("settings", paused, row)
        elif button == A:
            break
        else:
            byte, _, _, choices = rows[row]
            _change(console, byte, step_of(button))
            menu.set_value(row, translate(choices[settings.choice(byte)]))
            if byte == setting("language") or console.store.needs_restart():
                return go("settings", paused, row)
    return go("game") if paused else go("title")


def _has_part_for(console: Console, byte: int) -> bool:
    if byte == setting("sound"):
        return console.sound.speaker is not None
    return byte != setting("lights") or console.lights.count > 0


def _change(console: Console, byte: int, step: int) -> None:
    console.settings.turn(byte, step)
    console.save_settings()
    console.apply_settings()
    if byte == setting("sound"):
        console.sound.play(sound.alarm(2))
    console.lights.show(
        light_patterns.ALIEN_COLOURS[:4] if byte == setting("lights") else lights.DARK
    )


def _erase_scores(console: Console) -> None:
    answers = [translate("erase.answer_keep"), translate("erase.answer_erase")]
    is_meant = ask(console, translate("erase.heading"), translate("erase.question"), answers) == 1
    if is_meant and may_erase(console, log.ERASE_SCORES):
        progress.record_count(console.store)
        console.store.add(log.ERASE_SCORES)
