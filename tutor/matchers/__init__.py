"""The ways of judging an answer against its targets. `protocol` says what each must provide."""
