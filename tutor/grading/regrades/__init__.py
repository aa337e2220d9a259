"""Judging past answers again: a preview of what would change, which is then applied or undone."""
