"""What CircuitPython has and MicroPython lacks. All of this package runs in the browser."""

import json

from fuss_tools.web.chip import shell

FACTS = json.loads(shell.facts)  # from `fuss_tools.web.page._chip_facts`
