"""Plumbing that knows nothing of pets."""
