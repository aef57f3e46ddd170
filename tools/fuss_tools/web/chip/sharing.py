"""A result as a few lines for a chat."""

from __future__ import annotations

from fuss_tools.web.chip import links, shell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.web.results import SharedResult

_OUTCOMES = ("given_up", "won", "caught", "dawn")  # by the engine's numbers
_MEDALS = ("", "", " 🥉", " 🥈", " 🥇")  # by `formats.UNWON` to `formats.GOLD`
_AWAKE, _ASLEEP = "🏠", "💤"  # one for each house


def result_text(shared: SharedResult) -> str:
    say, challenge, tally = shell.say, shared.challenge, shared.tally
    board = links.board_facts(challenge.board_id.hex())
    name = board["names"][shell.language()]
    game = say("on_night", name, challenge.night) if challenge.night else name
    lines = ["FUSS: " + game]
    if shared.date:
        lines = [say("tonight", "%d-%02d-%02d" % shared.date), game]
    lines.append(
        _AWAKE * tally.awake + _ASLEEP * (shared.houses - tally.awake) + _MEDALS[shared.medal]
    )
    result = say(_OUTCOMES[tally.outcome], tally.score, tally.turns)
    lines.append(result + " " + say("hinted") if tally.hinted else result)
    if not shell.is_hosted():
        lines.append(say("paste_link"))
    return "\n".join(lines + [shell.address() + "#" + links.fragment_of(challenge, shared.date)])
