"""Checkers for what can be computed: numbers, formulas, terms, lists, and the facts inside a claim."""
