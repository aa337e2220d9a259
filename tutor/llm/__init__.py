"""The client of a language model's endpoint. It knows nothing of courses or students."""
