"""A table as a value, and every command that changes it."""
