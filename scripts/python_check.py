"""Importing this starts the script again in a newer Python if it needs one, or stops it with the reason.

It and the scripts that import it keep to what Python 2.7 can read.
"""

import os
import subprocess
import sys

OLDEST = (3, 11)

if sys.version_info < OLDEST:
    probe = "import sys; sys.exit(sys.version_info < " + str(OLDEST) + ")"
    others = [os.environ.get("PYTHON"), "python3.14", "python3.13", "python3.12", "python3.11", "python3"]
    for python in filter(None, others if os.name == "posix" else []):  # on Windows, `py` has chosen the newest
        try:
            if subprocess.call([python, "-c", probe]) == 0:
                os.execvp(python, [python] + sys.argv)
        except OSError:
            continue
    sys.exit(
        "asobiba needs Python %d.%d or later, and this is Python %d.%d. " % (OLDEST + tuple(sys.version_info[:2]))
        + "Install a newer one from https://www.python.org/downloads/ and try again."
    )
