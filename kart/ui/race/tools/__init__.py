"""What the pointer does on the table. Each tool turns a gesture into an action."""
