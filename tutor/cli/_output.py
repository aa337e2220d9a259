"""Where a command's output is going."""

import os
import stat
import sys
from io import UnsupportedOperation


def stdout_is_a_file() -> bool:
    """Tell whether output goes to a file, as after `> scored.csv`, and so probably to a spreadsheet."""
    try:
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    except UnsupportedOperation:
        return False
