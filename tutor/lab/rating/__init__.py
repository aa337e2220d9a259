"""Collecting ratings: draw a sample of answers, have raters score it blind, and hand on the tables."""
