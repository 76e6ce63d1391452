"""Pure rules: what a pet notices, says and becomes."""
