"""Reviewing answers: groups, marks, regrades and the grading of spreadsheets."""
