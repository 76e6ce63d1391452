"""Patch and restore the April clients."""
