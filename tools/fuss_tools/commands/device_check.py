"""fuss device check"""

from argparse import ArgumentParser, Namespace

from fuss_tools.commands.arguments import name_or_file
from fuss_tools.devices import find_device
from fuss_tools.devices.writing import describe
from fuss_tools.errors import say


def configure(parser: ArgumentParser) -> None:
    text = "a device file, or the name of a device"
    parser.add_argument("device", type=name_or_file, metavar="FILE", help=text)


def run(arguments: Namespace) -> int:
    device = find_device(arguments.device)
    say(describe(device))
    say("Nothing in it is known to keep the game from running.")
    if not device.product.is_known:
        say(f"The pins of {device.board_id} are unknown here, so only the device checks them.")
    return 0
