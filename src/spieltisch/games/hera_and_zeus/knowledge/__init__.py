"""What a seat can infer from the events it saw, and that as a tensor.

`hand_log` holds what it knows of a hand, and `seen_cards` says where the cards that it saw may be now.
`inference` keeps the logs up to date. `sampling` and `dealer` make a deal that fits them. `runs` weighs
the ways in which a log can have come about, and `shuffling` brings the deal to those odds.
"""
