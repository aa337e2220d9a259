"""Refit the weights of the `lexical` matcher, and the mark adapter's kernel."""
