"""Draft questions with a language model, from a chapter or a model answer. No student's text is sent.

The instructor's commission becomes a request. The model's reply is checked, with its own sample answers, and
becomes a proposal for each question. The instructor then accepts parts of those into the draft.
"""
