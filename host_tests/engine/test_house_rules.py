import pytest

from fuss_engine import odds, rules
from fuss_engine.coach.hunter import Hunter
from fuss_engine.coach.win_coach import WinCoach
from fuss_engine.house_rules import BOOK_RULES, HouseRules
from fuss_tools.boards.files import find_board
from fuss_tools.records.setup import read_setup

SOLO = find_board("solo")
DASH = HouseRules(dash=True)
GATE = SOLO.names.index("gate")


def beside_an_alien(house_rules):
    position = read_setup(SOLO, {"players": ["shop"], "aliens": {"red": "gate"}}, "test")
    position.house_rules = house_rules
    return position


@pytest.mark.parametrize(
    ("house_rules", "packed"),
    [
        (BOOK_RULES, b""),
        (DASH, b"\1"),
        (HouseRules(dawn=250), b"\0\xfa"),
        (HouseRules(True, 60, 0b1010), b"\1\x3c\x0a"),
    ],
)
def test_their_bytes_never_change_since_saves_and_links_hold_them(house_rules, packed):
    assert house_rules.pack() == packed
    assert vars(HouseRules.unpack(packed)) == vars(house_rules)


@pytest.mark.parametrize("packed", [b"\2", b"\0\xfb", b"\1\1\x40", b"\0\0\0\7"])
def test_a_rule_from_a_newer_release_is_refused(packed):
    with pytest.raises(ValueError, match="newer release"):
        HouseRules.unpack(packed)


def test_they_are_equal_by_value():
    assert HouseRules() == BOOK_RULES
    assert HouseRules(dash=True) == DASH
    assert DASH != BOOK_RULES
    assert DASH.pack() != DASH


def test_but_changes_only_what_it_names_and_only_in_the_copy():
    assert (BOOK_RULES.but(dash=True), DASH.but(dash=False), DASH.but()) == (DASH, BOOK_RULES, DASH)
    assert (BOOK_RULES.dash, DASH.dash) == (False, True)


def test_a_positions_dash_is_short_for_its_house_rule():
    position = rules.Position(SOLO.board)
    twin = position.copy()
    position.dash = True
    assert position.house_rules == rules.Position(SOLO.board, dash=True).house_rules == DASH
    assert (position.dash, twin.dash, BOOK_RULES.dash) == (True, False, False)


def test_they_travel_with_every_copy_of_a_position():
    position = rules.Position(SOLO.board, house_rules=DASH)
    acted = position.after(position.legal_actions()[0])
    copies = [position.copy(), acted, *(after for _, after in odds.endings(acted))]
    assert all(copy.house_rules is DASH for copy in copies)


def test_the_odds_follow_them():
    assert odds.risk(beside_an_alien(BOOK_RULES), GATE) == (6, 6)
    assert odds.risk(beside_an_alien(DASH), GATE) == (5, 6)  # the rest enter at the gate


@pytest.mark.parametrize("evaluator", [WinCoach, Hunter])
def test_the_coaches_follow_them(evaluator):
    worth, *_, fatal = evaluator(beside_an_alien(BOOK_RULES), 0).evaluate(GATE, None)
    dash_worth, *_, dash_fatal = evaluator(beside_an_alien(DASH), 0).evaluate(GATE, None)
    assert (fatal, dash_fatal) == (6, 5)
    assert dash_worth > worth


def test_a_subclass_of_position_survives_a_copy_and_so_reaches_the_odds_and_the_coach():
    class NeverOutnumbered(rules.Position):
        def outnumber_alarm(self, aliens, space):
            return False

    position = NeverOutnumbered(SOLO.board)
    position.players[0], position.aliens[rules.RED] = SOLO.names.index("shop"), GATE
    assert type(position.copy()) is NeverOutnumbered
    assert vars(position.copy()) == vars(position)
    assert odds.risk(position, GATE) == (2, 6)
    assert WinCoach(position, 0).evaluate(GATE, None)[3] == 2
