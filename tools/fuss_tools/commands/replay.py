"""fuss replay"""

import json
import sys
from argparse import ArgumentParser, Namespace

from fuss_tools.commands.arguments import input_file
from fuss_tools.errors import FussError, printable
from fuss_tools.records.files import read_record
from fuss_tools.records.report import in_words, summary


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=input_file, metavar="FILE")
    parser.add_argument(
        "--json", action="store_true", help="one line for each file's last position"
    )


def run(arguments: Namespace) -> int:
    status = 0
    for path in arguments.files:
        try:
            record = read_record(path)
        except FussError as error:
            status = 1
            if arguments.json:
                print(json.dumps({"error": str(error)}))
            else:
                print(f"fuss: {printable(str(error))}", file=sys.stderr)
            continue
        if arguments.json:
            print(json.dumps(summary(record.plan, record.end())))
        else:
            print(printable(f"{path}: " + "\n".join(in_words(record))))
    return status
