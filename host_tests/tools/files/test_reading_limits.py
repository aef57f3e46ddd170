"""Input past a stated limit is refused at once, and no reader is brought down by nonsense."""

import contextlib
import itertools
import json
import math
import random
import subprocess
import sys
import tomllib

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from fuss_firmware.saves import log
from fuss_tools.boards.files import find_board
from fuss_tools.devices import find_device
from fuss_tools.errors import FussError
from fuss_tools.files import reading
from fuss_tools.flashing.circuitpython import chip_problem, read_identity, version_problem
from fuss_tools.flashing.manifest import Manifest, parse_manifest, saved_in_damaged
from fuss_tools.records.files import read_record
from fuss_tools.saves.reading import check_save, save_holding, scores_in
from support.boards import CASES, grid
from support.drives import board_source, boot_out
from support.saves import with_scores

RECORD = 'format = 1\nboard = "solo"\nturns = []\n'
BOARD = board_source().decode()
DOTS = "a." * 200_000 + "a"
TANGLE = grid(16, 8)
TANGLE["streets"] = list(itertools.combinations(TANGLE["spaces"], 2))
WEB = grid(8, 8)
WEB["streets"] = [
    (a, b)
    for (a, at), (b, to) in itertools.combinations(WEB["spaces"].items(), 2)
    if math.gcd(at[0] - to[0], at[1] - to[1]) == 1
]
PAST_A_LIMIT = {
    "replay": {
        "a dotted key": (f"{RECORD}{DOTS} = 1", "dotted parts; the limit is 16"),
        "a dotted table": (f"{RECORD}[{DOTS}]", "dotted parts"),
        "quoted parts": (RECORD + '"#" . ' * 100_000 + "a = 1", "dotted parts"),
        "after odd strings": (
            f"a = '''x''''\nb = \"\\\\\"\nc = {{ {DOTS} = 1 }}",
            "line 3 has a key",
        ),
        "deep lists": (f"{RECORD}a = {'[' * 200}{']' * 200}", "nested too deeply"),
        "a long number": (f"format = 0x{'f' * 900_000}", "too many digits"),
        "accents": (RECORD.replace("solo", "a" + "\u0301\u0323" * 200_000), "too many accents"),
        "open quotes": ('"\\' * 400_000, "not valid TOML"),
        "many keys": ("".join(f"k{n} = 1\n" for n in range(20_000)), "more keys are unknown"),
        "too large": ("#" * 1_000_001, "the limit is 1 MB"),
    },
    "board check": {
        "every street": (tomli_w.dumps(TANGLE), "a board needs 2 to 64"),
        "many strangers": (
            BOARD.replace('"north", "east"', ",".join(f'"n{n}"' for n in range(20_000))),
            'there is no space "n0"',
        ),
    },
    "board show": {"a web": (tomli_w.dumps(WEB), "the limit for drawing is 200")},
    "board check solo --device": {
        "a long sum": ("A = " + "1+" * 30_000 + "1", "not a device file"),
        "a long number": (f"BOARD_ID = 0x{'f' * 9000}", "must be a str"),
        "many settings": ("".join(f"K{n} = 1\n" for n in range(80_000)), "the limit is"),
    },
}
CAPPED = """
import json, resource, sys
from fuss_tools.cli import main
resource.setrlimit(resource.RLIMIT_AS, (600 << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20,) * 2)
for words in json.loads(sys.argv[1]):
    print("\\nstatus", main(words), end="\\f", flush=True)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs the system's caps on a process")
def test_input_past_a_limit_is_refused_under_a_cap_on_memory_and_processor_time(tmp_path):
    lines, reasons = [], []
    for command, cases in PAST_A_LIMIT.items():
        for text, reason in cases.values():
            (path := tmp_path / f"input-{len(lines)}").write_text(text, encoding="utf-8")
            lines.append([*command.split(), str(path)])
            reasons.append(reason)
    command = [sys.executable, "-u", "-c", CAPPED, json.dumps(lines)]
    run = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert run.returncode == 0, run.stdout[-2000:]
    for answer, reason in zip(run.stdout.split("\f")[:-1], reasons, strict=True):
        assert answer.endswith("status 1") and reason in answer, answer[:500]
        assert answer.count("\n") < 500


@settings(max_examples=150)
@given(st.text("\"'\\#.\na= ", max_size=12), st.sampled_from(['"', "'", '"""', "'''"]))
def test_dots_count_in_keys_and_never_in_strings_or_comments(inside, quote):
    text = f"a = {quote}{inside}{'.' * 20}{inside}{quote} # {'.' * 20}\n"
    with contextlib.suppress(tomllib.TOMLDecodeError):
        tomllib.loads(text)
        assert reading._key_limit_problem(text + "b." * 15 + "b = 1") is None
        assert reading._key_limit_problem(text + "b." * 16 + "b = 1")


def mangled(sample, chance):
    content = bytearray(sample)
    for _ in range(chance.randint(1, 3)):
        at, other = (chance.randint(0, len(content.rstrip(b"\xff"))) for _ in range(2))
        size = chance.choice((0, 1, 1, 4, 30))
        content[at : at + size] = chance.choice(
            [
                b"",
                chance.randbytes(size),
                bytes(size),
                content[other : other + size],
                chance.choice(b'" [] {} , = - 0 9 true null None \\ . ()'.split()),
                b"9" * 30,
            ]
        )
    return bytes(content)


def read_save(path):
    sector = path.read_bytes()[:4096].ljust(4096, log.ERASED)
    json.dumps(scores_in(sector))
    check_save(sector, "save")


def read_manifest(path):
    saved_in_damaged(path.read_bytes())
    if manifest := parse_manifest(path.read_bytes(), path):
        assert parse_manifest(manifest.encode(), path) == manifest


def read_boot_out(path):
    if identity := read_identity(path.read_bytes().decode(errors="replace")):
        assert identity.version in (version_problem(identity.version) or identity.version)
        assert identity.chip in (chip_problem(identity) or identity.chip)


MANIFEST = Manifest("macropad", "A = 1", True, {"code.py": ["ab"]}, {"code.py": "2026-01-01-ab"})
READERS = {
    "board": (board_source(), lambda path: find_board(str(path)).board),
    "record": (
        (CASES / "duo-pass.toml")
        .read_bytes()
        .replace(b"boards/", (CASES / "boards").as_posix().encode() + b"/"),
        read_record,
    ),
    "device": (find_device("macropad").source.encode(), lambda path: find_device(str(path))),
    "manifest": (MANIFEST.encode(), read_manifest),
    "save": (with_scores(save_holding(None), find_board("solo")), read_save),
    "boot_out": (boot_out(), read_boot_out),
}


@pytest.mark.filterwarnings("ignore:.*invalid .*(escape|literal)")
@pytest.mark.parametrize("kind", READERS)
def test_a_mangled_file_is_read_or_refused_by_a_message(kind, tmp_path, full):
    (sample, read), path, chance = READERS[kind], tmp_path / "sample", random.Random(kind)
    path.write_bytes(sample)
    read(path)
    for _ in range(20_000 if full else 200):
        path.write_bytes(mangled(sample, chance))
        try:
            read(path)
        except FussError as error:
            assert kind in ("save", "manifest") or str(path) in str(error)
