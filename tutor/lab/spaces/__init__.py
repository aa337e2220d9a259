"""Looking into a space, and the experiments of Landauer and Dumais (1997) on it."""
