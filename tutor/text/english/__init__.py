"""What the product knows of English. Each word list is defined once, as data, and has a typed name here.

A rule that needs a variant of a list derives it, and says why. Only a few words that are an exception to
one rule stay with that rule.
"""
