"""Refit the weights of the `lexical` and `semantic` matchers."""
