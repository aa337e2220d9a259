"""Drafting with a language model, from a chapter or from a model answer. No student's text is sent.

commission -> request -> reply -> checks and sample answers -> proposal -> the parts that are accepted
"""
