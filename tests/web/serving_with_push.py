"""`spieltisch serve` that may send to one push service alone: python FILE ORIGIN DELAY serve ..."""

import sys

from spieltisch.cli import main
from spieltisch.live.notifier import PushSettings

if __name__ == "__main__":
    PushSettings.__new__.__defaults__ = ((sys.argv.pop(1),), float(sys.argv.pop(1)), 0.1, 60)
    main()
