"""A spreadsheet of answers, from upload through scoring to download."""
