"""Players in the database: who they are, their devices, and the index of their tables."""
