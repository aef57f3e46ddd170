import pytest

from fuss_tools.saves.reading import scores_in
from support.browser import QUICK, static_host
from support.fingers import rash_action
from support.other_browsers import firefox, webkit


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_game_outlasts_a_reload_and_gets_its_score(launch, page_file, tmp_path):
    with static_host(page_file.parent) as (address, _), launch(tmp_path) as tab:
        fingers, url = tab.fingers, address + page_file.name
        tab.go(address)
        tab.evaluate(f"void (localStorage['fuss.save'] = '{QUICK.hex()}')")
        tab.open(url + "#night=77&board=closes")
        fingers.choose("challenge.answer_play")
        fingers.take_turn(rash_action(fingers.game))
        tab.open(url)
        fingers.choose("title.continue")
        fingers.play_rashly()
        score = fingers.game.position.score()
        fingers.finish(b"Z")
        [row] = scores_in(tab.content)
    assert (row["night"], row["initials"], row["score"]) == (77, "Z--", score)
