"""People: their accounts, how they sign in, and which records each may see."""
