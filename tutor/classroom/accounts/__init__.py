"""Accounts: making them, signing in to them, and the data that they hold."""
