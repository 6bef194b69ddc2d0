"""Every command: its arguments, its help, and the action or task that it becomes."""
