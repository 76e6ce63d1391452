"""Set-up in Claude Code, its undoing, and the doctor."""
