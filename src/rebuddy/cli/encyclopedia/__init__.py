"""The pages of `rebuddy wiki`. Every number on them is computed from the tables of the roll."""
