from fuss_engine import rules
from fuss_tools.playing.session import Recorder
from fuss_tools.records.record import turn_text
from support.boards import KITE_DUO
from support.handheld import Handheld


def test_a_record_survives_a_settings_change_in_the_middle_of_a_turn():
    setup = {
        "players": ["north", "porch"],
        "levels": {"north": 1},
        "aliens": {"red": "south", "yellow": "east"},
    }
    handheld = Handheld.playing(KITE_DUO, setup=setup, rolls=[rules.ALL])
    recorder, nvm = Recorder([KITE_DUO]), handheld.chip.nvm
    recorder.watch(nvm.content)
    nvm.listeners.append(lambda *_: recorder.watch(nvm.content))
    handheld.press("a", "a", "b", "down", "a", "down", "right", "b", "right", "a")
    assert [turn_text(KITE_DUO, turn) for turn in recorder.record.turns] == [
        "alarm, all yellow red green"
    ]
    assert recorder.record.end().aliens == handheld.game.position.aliens
