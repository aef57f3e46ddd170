from fuss_engine.house_rules import BOOK_RULES, HouseRules
from fuss_tools.records import setup
from support.boards import KITE


def test_every_house_rule_has_a_validator():
    assert setup._HOUSE_RULE_VALIDATORS.keys() == vars(BOOK_RULES).keys()


def test_house_rules_are_read_and_written_as_keys_of_the_setup():
    position = setup.read_setup(KITE, {"dash": True}, "game.toml")
    assert position.house_rules == HouseRules(dash=True)
    assert setup.describe(KITE, position)["dash"] is True
    assert setup.read_setup(KITE, {}, "game.toml").house_rules == BOOK_RULES
