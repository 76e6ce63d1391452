def described(events):
    """Events as a test states them: `tests-failed failures=1 passes=2, error`, or `nothing`."""
    words = ([e.kind, *(f"{name}={value}" for name, value in e.facts.items())] for e in events)
    return ", ".join(map(" ".join, words)) or "nothing"
