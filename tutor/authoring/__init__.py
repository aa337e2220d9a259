"""Writing a course: its draft, the checks on it, and bringing material in."""
