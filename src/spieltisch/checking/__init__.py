"""`spieltisch check`: plays random games of any installed game, and names the method that is at fault."""
