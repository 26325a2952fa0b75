"""The rules: cards, actions, events, the position, and why a step is refused."""
