"""Choosing what an instructor should look at, and recording their marks, for dialogues and sheets alike."""
