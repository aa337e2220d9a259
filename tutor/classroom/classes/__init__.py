"""Classes: their students, assignments and grades."""
