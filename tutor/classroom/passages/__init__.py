"""Finds passages in a course's reading: to answer a student's question, or to suggest what to read."""
