"""The dialogues of students who opted in to research, under pseudonyms."""
