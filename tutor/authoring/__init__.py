"""Write a course: edit its draft, check it, import material into it and publish it."""
