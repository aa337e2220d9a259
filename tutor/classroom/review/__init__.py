"""Reviewing answers: the queue, marks, and the grades that follow from them."""
