"""Use cases that the command line, the pages and the JSON API share."""
