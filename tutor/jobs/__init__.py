"""Background work. Its state lives in the database, so any worker on any host can take it up."""
