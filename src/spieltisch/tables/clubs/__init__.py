"""A club as values: its members, its games, the draw of a round and the standings."""
