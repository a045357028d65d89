"""Compares crews on held-out games."""
