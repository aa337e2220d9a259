"""The pages and the JSON API. Each subpackage serves one audience."""
