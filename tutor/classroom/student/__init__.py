"""What one student is shown of their own work: their questions, a summary of each, and their disputes."""
