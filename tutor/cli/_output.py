import os
import stat
import sys
from io import UnsupportedOperation


def stdout_is_a_file() -> bool:
    """As after `> scored.csv`. Such a table is for a spreadsheet, and one in a pipe is for a program."""
    try:
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    except UnsupportedOperation:
        return False
