"""Hints and reviews. Both judge a decision by what its player could know."""
