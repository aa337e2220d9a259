"""The researcher's tools: scoring tables, comparing matchers, collecting ratings and testing spaces."""
