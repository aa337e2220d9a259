"""Daily review: ideas come back when they are about to be forgotten. Its dialogues are *refreshers*."""
