"""What a judged turn earns, and how that is entered in the dialogue's state."""
