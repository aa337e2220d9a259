"""Use cases for those who embed the engine in their own product."""
