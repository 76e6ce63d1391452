"""Calls from a running client. Start-up time counts here: see docs/architecture.md."""
