import sys

from fuss_tools.errors import FussError
from fuss_tools.web.runtime import prepared

try:
    prepared()
except FussError as error:
    sys.exit(str(error))
