import pytest

from fuss_engine import coach, odds, rules
from fuss_engine.coach.evaluation import CERTAIN, estimate
from fuss_engine.coach.survey import Survey
from fuss_engine.coach.weights import win_coach
from fuss_engine.coach.win_coach import FEATURES, features
from fuss_engine.house_rules import HouseRules
from fuss_engine.rules import JUMP, KIND
from fuss_tools.boards.files import find_board, read_board
from fuss_tools.rating.bots import play_as_coached
from fuss_tools.rating.games import play_game
from fuss_tools.records.files import read_record
from fuss_tools.records.record import action_text
from fuss_tools.records.setup import read_setup
from support.boards import CASES
from support.muddles import muddles

SOLO, DUO = find_board("solo"), find_board("duo")


def awake_but(plan, **levels):
    return dict.fromkeys(plan.names[: plan.reds], 2) | levels


def advice_in(plan, **setup):
    action, passed, reason = coach.advise(read_setup(plan, setup, "test"), 10)
    return action_text(plan, action), passed, reason


def test_every_reason_is_given_somewhere():
    assert {coach.advise(position, 0)[2] for position in muddles(SOLO, 1500)} == set(range(8))


def test_it_never_takes_a_certain_capture_when_there_is_hope():
    for position in muddles(read_board(CASES / "boards" / "kite.toml"), 300):
        action = coach.advise(position, 900)[0]
        if odds.risk(position, action) == (6, 6):
            assert {odds.risk(position, other) for other in position.legal_actions()} == {(6, 6)}


def test_it_wins_when_it_can_even_with_an_alien_on_the_space():
    setup = {"players": ["yard"], "aliens": {"red": "yard"}, "levels": awake_but(SOLO, yard=1)}
    assert advice_in(SOLO, **setup) == ("alarm", None, coach.WINS)


def test_it_wakes_a_house_while_the_aliens_are_far():
    assert advice_in(SOLO, players=["moon-5"]) == ("alarm", None, coach.WAKES_HOUSE)


def test_it_jumps_out_of_a_pincer():
    aliens = {"red": "post", "yellow": "post", "green": "moon-6", "blue": "moon-6"}
    setup = {"players": ["garage"], "aliens": aliens, "levels": {"garage": 2, "elm-2": 2}}
    assert advice_in(SOLO, **setup)[0] == "jump elm-2"


def test_it_passes_the_one_alien_that_could_catch_it():
    aliens = {"red": "west-4", "blue": "west-2", "black": "west-2"}
    setup = {"players": ["west-3", "east-6"], "aliens": aliens}
    assert advice_in(DUO, **setup)[:2] == ("alarm", rules.RED)
    assert advice_in(DUO, **setup, panic=0)[1] is None


def test_it_stops_at_whichever_call_says_so():
    position = read_setup(DUO, {"players": ["pond", "well"], "aliens": {"red": "oak"}}, "test")
    calls = []
    assert coach.advise(position, 0, lambda: not calls.append(0)) == coach.advise(position, 0)
    for allowed in (0, 1, len(calls) // 2, len(calls) - 1):
        answers = iter([True] * allowed + [False])  # one call too many would raise
        assert coach.advise(position, 0, answers.__next__) is None


def test_best_ending_is_safe_wherever_it_stands_in_the_list():
    record = read_record(CASES / "duo-order-saves-partner.toml")
    endings = odds.endings(record.start.after(record.turns[0].action))
    assert {after.outcome for _, after in endings} == {rules.PLAYING, rules.CAUGHT}
    for listed in (endings, endings[::-1]):
        assert listed[coach.best_ending(listed)][1].outcome == rules.PLAYING


def test_best_ending_prefers_a_bunch_to_a_pincer():
    def ending(yellow):
        setup = {"players": ["swings"], "aliens": {"red": "oak", "yellow": yellow}}
        return [], read_setup(SOLO, setup, "test")

    assert coach.best_ending([ending("bench"), ending("oak")]) == 1


def test_the_weights_have_a_row_for_every_feature():
    pages, _, output_weights = win_coach.NETWORK
    assert len(b"".join(pages)) == FEATURES * (len(output_weights) - 1)
    for plan in (SOLO, DUO):
        for position in muddles(plan, 200):
            found = features(Survey(position), position)
            assert min(found) >= 0 and max(found) < FEATURES


@pytest.mark.parametrize(
    ("doublings", "share"), [(0, 1 / 2), (1, 2 / 3), (-2, 1 / 5), (-99, 0.001)]
)
def test_the_output_doubles_the_odds(doublings, share):
    chance = estimate([0], ((bytes([128 + 64]),), 128, (doublings * 512, 0)))
    assert chance == pytest.approx(share * CERTAIN, abs=1)


@pytest.mark.parametrize("plan", [SOLO, DUO], ids=["solo", "duo"])
def test_it_plays_well_with_dash_and_uses_jumps(plan):
    records = [play_game(plan, play_as_coached, seed, HouseRules(dash=True)) for seed in range(10)]
    assert [record.end().outcome for record in records].count(rules.WON) >= 8
    assert any(turn.action & KIND == JUMP for turn in records[0].turns)


def test_against_one_alien_it_does_not_wait_for_others_to_gather():
    gentle = HouseRules(resting=0b1110)
    games = [play_game(SOLO, play_as_coached, seed, gentle) for seed in range(1, 11)]
    assert sum(game.end().outcome == rules.WON for game in games) >= 8
    assert sum(len(game.turns) for game in games) < 10 * 80  # about as long as a full game
