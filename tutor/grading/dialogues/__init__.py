"""The turns of stored dialogues, as answers to review and as transcripts."""
