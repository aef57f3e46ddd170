"""What a link means, and the link for a game. docs/web.md lists the parts.

The firmware's code is imported inside functions, because each restart unloads it.
"""

from __future__ import annotations

from fuss_tools.web.chip import FACTS, shell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fuss_firmware.runtime.routes import Route
    from fuss_firmware.web.challenge import Challenge
    from fuss_firmware.web.tonight import Date

_RESULT = {"score", "tips"}
_FOR_TWO = {"first", "teams", "panic"}
# The parts that may go with each kind of link.
_KINDS: tuple[tuple[str, set[str]], ...] = (
    ("puzzle", set()),
    ("tonight", _RESULT),
    ("estate", _RESULT | {"night"}),
    ("board", _RESULT | _FOR_TWO | {"night", "rules"}),
    ("night", _RESULT | {"rules"}),
)
_KNOWN = _RESULT | _FOR_TWO | {"rules"} | {kind for kind, _ in _KINDS}
_PUNCTUATION = " .,;:!?)]}>*_~'\"`»«”“’…"  # which a chat may take for the end of the link
_LONGEST_QUOTE = 40


class LinkError(Exception):
    """In the page's language."""


def _error(text: str, quote: str, *numbers: int) -> LinkError:
    quote = quote if len(quote) <= _LONGEST_QUOTE else quote[:_LONGEST_QUOTE] + "…"
    return LinkError(shell.say(text, quote, *numbers))


def read_link(pairs: list[list[str]], whole: str) -> Route:
    """From its names and values. Those that trackers add are passed over."""
    from fuss_firmware.runtime.routes import go

    try:
        parts = _known_parts(pairs)
        if "puzzle" in parts:
            return go("puzzle", _id_among(FACTS["puzzles"], parts["puzzle"], "no_puzzle"))
        if parts == {"tonight": ""}:
            return go("tonight")
        return go("challenge", *_challenge(parts).pack())
    except ValueError:
        raise _error("bad_link", whole) from None


def fragment_of(challenge: Challenge, date: Date | None) -> str:
    from fuss_firmware.web.challenge import Challenge

    usual, board = Challenge(challenge.board_id, 0), board_facts(challenge.board_id.hex())
    if date:
        parts = ["tonight=%d-%02d-%02d" % date]
    else:
        parts = ["night=%d" % challenge.night] if challenge.night else []
        parts.append("estate=%d" % board["estate"] if board["estate"] else "board=" + board["id"])
    rules = challenge.house_rules.pack()  # MicroPython's `hex` of nothing would be no string
    optional = (
        ("first=%d" % (challenge.first + 1), challenge.first != usual.first),
        (
            "teams=" + "".join([str(player + 1) for player in challenge.chasing]),
            challenge.chasing != usual.chasing,
        ),
        ("panic=%d" % challenge.panic, challenge.panic != usual.panic),
        ("rules=" + "".join(["%02x" % rule for rule in rules]), bool(rules)),
        ("score=%s" % challenge.score, challenge.score is not None),
        ("tips=1", challenge.hinted),
    )
    return "&".join(parts + [part for part, is_needed in optional if is_needed])


def board_facts(board_id: str) -> dict[str, Any]:
    boards: list[dict[str, Any]] = FACTS["boards"]
    return next(board for board in boards if board["id"] == board_id)


def _known_parts(pairs: list[list[str]]) -> dict[str, str]:
    parts: dict[str, str] = {}
    for written, value in pairs:
        name = written.lower().rstrip(_PUNCTUATION)
        if name != "board":  # a file's name may end in anything
            value = value.rstrip(_PUNCTUATION)
        if name in _KNOWN and parts.setdefault(name, value) != value:
            raise ValueError("two values for one part")
    for kind, allowed in _KINDS:
        if kind in parts and set(parts) <= allowed | {kind}:
            return parts
    raise ValueError("these parts do not go together")


def _challenge(parts: dict[str, str]) -> Challenge:
    from fuss_engine.house_rules import HouseRules
    from fuss_firmware.web.challenge import Challenge
    from fuss_firmware.web.tonight import game_of

    if "tonight" in parts:
        challenge = game_of(_date(parts["tonight"] or shell.today()))
    else:
        challenge = Challenge(bytes.fromhex(_board_id(parts)), _night(parts.get("night")))
    challenge.house_rules = HouseRules.unpack(bytes.fromhex(parts.get("rules", "")))
    if _FOR_TWO & set(parts):
        _set_up_two(challenge, parts)
    if "score" in parts and challenge.night:
        challenge.score = _number(parts["score"], 0, FACTS["top_score"])
        challenge.hinted = parts.get("tips") == "1"
    if not challenge.is_playable():
        raise ValueError("the wrong aliens rest")
    return challenge


def _set_up_two(challenge: Challenge, parts: dict[str, str]) -> None:
    teams = parts.get("teams", "111222")
    if challenge.board().players != 2 or "".join(sorted(teams)) != "111222":
        raise ValueError("no set-up for two")
    challenge.chasing = bytes([int(player) - 1 for player in teams])
    challenge.first = _number(parts.get("first", "1"), 1, 2) - 1
    if "panic" in parts:
        challenge.panic = _number(parts["panic"], 0, FACTS["most_panic"])


def _board_id(parts: dict[str, str]) -> str:
    if "estate" in parts:
        ids = {board["estate"]: board["id"] for board in FACTS["boards"] if board["estate"]}
        return str(ids[_id_among(list(ids), parts["estate"], "no_estate")])
    written = parts.get("board", "solo")
    tidied = written.rstrip(_PUNCTUATION).lower()
    boards = [board for board in FACTS["boards"] if not board["estate"]]
    found = [board for board in boards if written in (board["key"], board["id"])]
    found += [board for board in boards if tidied in (board["key"].lower(), board["id"])]
    if not found:
        raise _error("no_board", written)
    return str(found[0]["id"])


def _id_among(ids: list[int], text: str, complaint: str) -> int:
    if not (text.isdigit() and int(text) in ids):
        raise _error(complaint, text)
    return int(text)


def _night(text: str | None) -> int:
    try:
        return 0 if text is None else _number(text, 1, FACTS["last_night"])
    except ValueError:
        raise _error("no_night", text or "", FACTS["last_night"]) from None


def _date(text: str) -> Date:
    """MicroPython has no calendar."""
    year, month, day = map(int, text.split("-"))
    is_leap = year % 4 == 0 and (year % 100 > 0 or year % 400 == 0)
    days = 28 + is_leap if month == 2 else 30 if month in (4, 6, 9, 11) else 31
    if not (2000 <= year <= 9999 and 1 <= month <= 12 and 1 <= day <= days):
        raise ValueError("no such date")
    return year, month, day


def _number(text: str, least: int, most: int) -> int:
    if not (text.isdigit() and least <= int(text) <= most):
        raise ValueError("out of range")
    return int(text)
