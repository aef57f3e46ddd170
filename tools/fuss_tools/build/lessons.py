"""The lessons, as `fuss_firmware.modes.lesson` reads them."""

import struct
from dataclasses import dataclass
from functools import cache

from fuss_firmware.assets.formats import LESSON_STEP, NOTHING
from fuss_firmware.game.state import Game
from fuss_tools.build.boards import board_file
from fuss_tools.build.packing import chunks
from fuss_tools.build.texts import text_file
from fuss_tools.devices import Screen
from fuss_tools.errors import FussError
from fuss_tools.files.paths import BOARDS
from fuss_tools.files.reading import read_toml
from fuss_tools.records.files import record_from
from fuss_tools.records.record import Record, Turn

_MOST_IDS = 64


@dataclass(frozen=True)
class Step:
    caption: str
    otherwise: str  # the caption if the player has chosen another order on `all`
    turn: Turn | None


@dataclass(frozen=True)
class Lesson:
    """Texts go by name. Reading the turns as a record proves that they keep to the rules."""

    id: int  # by which a save knows that it is done
    title: str
    steps: list[Step]
    record: Record


@dataclass(frozen=True)
class LessonFile:
    content: bytes
    index: tuple[tuple[int, int, int], ...]  # each lesson's title, its place and its id


@cache
def lessons() -> tuple[Lesson, ...]:
    found: list[Lesson] = []
    for path in sorted((BOARDS / "lessons").glob("[0-9]*.toml")):
        table = read_toml(path)
        section, steps = f"lesson.{path.stem.partition('-')[2]}", table["steps"]
        record = record_from({**table, "turns": [s["turn"] for s in steps if "turn" in s]}, path)
        turns = iter(record.turns)
        script = [
            Step(
                f"{section}.{step['say']}",
                f"{section}.{step.get('otherwise', step['say'])}",
                next(turns) if "turn" in step else None,
            )
            for step in steps
        ]
        if table.get("id") not in set(range(_MOST_IDS)) - {lesson.id for lesson in found}:
            raise FussError(f"{path}: a lesson needs an id of its own, below {_MOST_IDS}")
        found.append(Lesson(table["id"], f"{section}.title", script, record))
    return tuple(found)


@cache
def lesson_file(screen: Screen) -> LessonFile:
    texts, content, index = text_file(screen).places, b"", []
    for lesson in lessons():
        captions = {text for step in lesson.steps for text in (step.caption, step.otherwise)}
        if missing := {lesson.title, *captions} - texts.keys():
            raise FussError(f"the language files have no text {min(missing)}")
        plan, position, steps = lesson.record.plan, lesson.record.start.copy(), b""
        for step in lesson.steps:
            turn, aliens = step.turn, bytes(position.aliens)
            facts = (turn.action, turn.passed, turn.roll) if turn else (None,) * 3
            numbers = [NOTHING if fact is None else fact for fact in facts]
            words = texts[step.caption], aliens, texts[step.otherwise]
            steps += struct.pack(LESSON_STEP, *numbers, *words)
            if turn:
                turn.play(position)
        index.append((texts[lesson.title], len(content), lesson.id))
        content += chunks([Game(plan.identity, lesson.record.start, 0).snapshot(), steps])
        content += board_file(plan, screen, lesson=True)
    return LessonFile(content, tuple(index))
