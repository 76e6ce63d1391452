"""Pictures, export and import."""
