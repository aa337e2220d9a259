"""An installation's language model: where it is, what it may spend, and the clients that call it."""
