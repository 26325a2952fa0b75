"""The permits' printed names, which refusals need too. The catalogues in `locale` translate them."""

from spieltisch.core.errors import Phrase

# In the order of `cards.PERMITS`.
CARD_NAMES = (
    Phrase("Left"),
    Phrase("Right"),
    Phrase("Back"),
    Phrase("Forward"),
    Phrase("Run-up"),
    Phrase("Clockwise"),
    Phrase("Anticlockwise"),
    Phrase("Half Turn"),
    Phrase("Light Barriers"),
    Phrase("Dark Barriers"),
    Phrase("Pull"),
    Phrase("Extra Action"),
    Phrase("Swap"),
    Phrase("Move Veto"),
    Phrase("Turn Veto"),
    Phrase("Push Veto"),
    Phrase("Manipulation Veto"),
)
