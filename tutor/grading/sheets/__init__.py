"""A spreadsheet of answers, from upload to download. Nothing here imports from the rest of `grading`."""
