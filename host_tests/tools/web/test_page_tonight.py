"""Tonight's game."""

from datetime import UTC, datetime

from fuss_tools.boards.files import find_board
from support.browser import PHONE, QUICK, words
from support.fingers import rash_action

# Released: a date's estate and night never change.
GAMES = {
    "2027-01-01": (24, 5655),
    "2027-01-02": (47, 9754),
    "2028-02-29": (28, 2501),
    "2099-12-31": (11, 5132),
}


def clock_at(hour, minute):
    """On the first of those dates, in UTC. `test.date` is the time that the page then sees."""
    moment = datetime(2027, 1, 1, hour, minute, tzinfo=UTC).timestamp()
    return f"""
    test.date = {1000 * moment};
    Date = class extends Date {{ constructor() {{ super(test.date); }} }};
    """


def heading_of(date):
    estate, night = GAMES[date]
    return f"{estate}. {find_board(f'estate-{estate}').name} {{p1}}\nNight {night}\n"


def test_each_date_keeps_its_game_and_midnight_brings_the_next(open_tab):
    tab = open_tab("#tonight", QUICK, clock_at(22, 59), timezone_id="Europe/Budapest")
    assert tab.text().startswith("Tonight\n" + heading_of("2027-01-01"))
    tab.page.evaluate("test.date += 60_000")
    tab.run(1500)
    tab.settle()
    assert tab.text().startswith("Tonight\n" + heading_of("2027-01-02"))
    for date in ("2027-01-01", "2028-02-29", "2099-12-31"):
        tab.go_to(f"tonight={date}")
        assert tab.text().startswith("A challenge\n" + heading_of(date))


def test_another_time_zone_has_that_game_on_its_own_date(open_tab):
    tab = open_tab("", QUICK, clock_at(23, 0), timezone_id="Pacific/Honolulu")
    tab.hands.choose("tonight.heading")
    assert tab.text().startswith("Tonight\n" + heading_of("2027-01-01"))
    tab.hands.press("a")
    estate, night = GAMES["2027-01-01"]
    game = tab.hands.game
    assert (game.board_id, game.seed) == (find_board(f"estate-{estate}").identity, night)


def test_the_first_try_is_shared_even_if_it_ends_after_midnight(open_tab):
    tab = open_tab("#tonight", QUICK, clock_at(23, 59), timezone_id="UTC", **PHONE)
    fingers = tab.fingers
    fingers.choose("challenge.answer_play")
    tab.page.evaluate("test.date += 120_000")
    fingers.play_rashly()
    first = [
        "FUSS tonight, 2027-01-01, first try",
        f"24. {find_board('estate-24').name}, night 5655",
        "💤" * 7,
        "Caught! Score: 1. Turns: 6.",
        words("paste_link"),
        "fuss.html#tonight=2027-01-01&score=1",
    ]
    assert tab.shared() == first
    fingers.choose("hint.again")
    fingers.follow_coach()
    fingers.play_rashly()
    assert tab.shared() == first

    tab.reload()  # which puts the clock back
    fingers.choose("tonight.heading", "hint.next")
    assert "Your first try: ★1\n" in tab.text()
    fingers.choose("tonight.answer_share")
    assert tab.page.input_value("#result").splitlines() == first


def test_a_try_that_is_started_again_was_the_first(open_tab):
    tab = open_tab("#tonight", QUICK, clock_at(12, 0), timezone_id="UTC", **PHONE)
    fingers = tab.fingers
    fingers.choose("challenge.answer_play")
    fingers.take_turn(rash_action(fingers.game))
    fingers.choose("hint.menu", "pause.again", "pause.again")
    fingers.play_rashly()
    assert "Your first try: ★0" in tab.text()
    assert "Gave up. Score: 0. Turns: 1." in tab.shared()
