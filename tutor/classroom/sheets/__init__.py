"""Grading a spreadsheet of answers that were collected elsewhere."""
