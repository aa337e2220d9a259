"""Whose work the rows of a spreadsheet are, for export and erasure. `tutor.grading` grades them."""
