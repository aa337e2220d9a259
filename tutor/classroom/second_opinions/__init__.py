"""A language model's second opinion on students' turns, in the courses that have turned it on."""
