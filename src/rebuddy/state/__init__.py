"""The store, the settings, and the verbs that every front end calls."""
