"""Reading a student's turn by its words alone: what is copied, mistyped or no answer."""
