"""fuss replay"""

import json
from argparse import ArgumentParser, Namespace

from fuss_tools.commands.arguments import input_file
from fuss_tools.errors import FussError, print_error, say
from fuss_tools.records.files import read_record
from fuss_tools.records.report import in_words, summary


def configure_replay(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=input_file, metavar="FILE")
    parser.add_argument(
        "--json", action="store_true", help="one line for each file's last position"
    )


def run_replay(arguments: Namespace) -> int:
    status = 0
    for path in arguments.files:
        try:
            record = read_record(path)
        except FussError as error:
            status = 1
            if arguments.json:
                print(json.dumps({"error": str(error)}))
            else:
                print_error(error)
            continue
        if arguments.json:
            print(json.dumps(summary(record.plan, record.end())))
        else:
            say(f"{path}: " + "\n".join(in_words(record)))
    return status
