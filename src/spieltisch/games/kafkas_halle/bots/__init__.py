"""Rules of thumb, the search's policy, and the expert."""
