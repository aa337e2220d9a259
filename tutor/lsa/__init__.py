"""Latent semantic analysis: counting, weighting, the SVD, and the space that they give."""
