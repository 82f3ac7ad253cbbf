"""The `regression-course` command: building the notebooks, handing them out and grading them."""

import os
import sys
from typing import Any

JOBS = min(4, os.cpu_count() or 1)  # notebooks at a time

# nbformat imports jsonschema, which then spends most of a second on building a parser for web
# addresses, if that optional parser is installed. No notebook needs it, so we say that it is not.
NOT_INSTALLED: Any = None
sys.modules.setdefault("rfc3987_syntax", NOT_INSTALLED)
