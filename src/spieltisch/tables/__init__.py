"""Games in progress on a server: seats, storage and the bots that sit there."""
