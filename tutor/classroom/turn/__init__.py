"""The first three stages of a turn: reading it, judging it and settling its credit.

`Tutor.respond` runs them in that order, and `tutor.dialogue.step.step` then chooses the move.
"""
