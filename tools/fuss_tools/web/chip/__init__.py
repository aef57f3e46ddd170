"""The page's Python, which runs in the browser: built-in modules, links, results and saves."""

import json

from fuss_tools.web.chip import shell

FACTS = json.loads(shell.facts)  # from `fuss_tools.web.page._chip_facts`
