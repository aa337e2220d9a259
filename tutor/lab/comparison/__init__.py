"""Compare matchers with human ratings. `evaluate.evaluate` runs a `study.Study`."""
