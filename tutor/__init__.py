"""Latent Tutor assesses free-text answers and tutors in dialogue."""
