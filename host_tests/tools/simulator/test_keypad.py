"""Buttons, as `keypad` and `rotaryio` report them."""

import pytest

WATCH = """
    keys = keypad.Keys([board.SW_A], value_when_pressed=False, {})
    {}
    start = supervisor.ticks_ms()
    time.sleep(1)
    print(keys.events.overflowed, end="")
    while keys.events.get_into(event := keypad.Event()):
        print("", "down" if event.pressed else "up", event.timestamp - start, end="")
"""
FAST = "interval=0.01, debounce_threshold=2"  # ten ticks, or 9.77 ms


def reported(machine, *changes):
    """The button goes down and up in turn, at these times."""
    for count, moment in enumerate(changes):
        if moment:
            machine.run(moment - machine.chip.now)
        machine.set_button("a", count % 2 == 0)
    machine.run(2000)
    return machine.serial


@pytest.mark.parametrize(
    ("options", "then", "changes", "events"),
    [
        ("", "", (100, 200), "False down 117 up 214"),
        ("", "", (100, 110), "False"),
        (FAST, "", (100, 200), "False down 117 up 214"),
        (FAST, "", (100, 110), "False"),
        (FAST, "", (100, 200, 210), "False down 117"),
        ("", "", (0, 200), "False up 214"),
        ("", "keys.reset()", (0, 200), "False down 0 up 214"),
        (FAST, "keys.reset()", (0,), "False down 9"),
        ("max_events=1", "", (100, 200), "True down 117"),
        ("pull=False", "", (100, 200), "False"),
        ("pull=False", "keys.reset()", (), "False down 0"),
    ],
)
def test_keys_are_scanned_and_debounced(program, options, then, changes, events):
    assert reported(program(WATCH.format(options, then)), *changes) == events


def test_taps_with_no_time_between_them_all_count(program):
    machine = program(WATCH.format("interval=0.003, debounce_threshold=2", ""))
    machine.run(1)
    for _ in range(3):
        machine.tap("a", hold_ms=0)
    assert reported(machine).count("down") == 3


@pytest.mark.parametrize(
    ("arguments", "position"),
    [
        ("board.ROTB, board.ROTA", 3),
        ("board.ROTA, board.ROTB", -3),
        ("board.ROTB, board.ROTA, 2", 6),
        ("board.KEY1, board.KEY2", 0),
    ],
)
def test_the_macropads_knob_is_wired_as_adafruit_wires_it(program, arguments, position):
    code = f"knob = rotaryio.IncrementalEncoder({arguments}); time.sleep(1); print(knob.position)"
    machine = program(code, "macropad")
    machine.run(10)
    machine.turn_knob(3)
    machine.run(1000)
    assert machine.serial == f"{position}\n"
