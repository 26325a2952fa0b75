"""What a seat can infer from the events it saw, and that as a tensor."""
