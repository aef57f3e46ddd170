"""What was worked out when the page was made."""

import json

from fuss_tools.web.chip import shell

FACTS = json.loads(shell.facts)
