"""Tables in a running server: rooms in memory, who is connected, bots' turns and reviews."""
