"""The rules that choose the tutor's move, and the moves that write its reply."""
