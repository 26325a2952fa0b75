"""The last five rounds of a game of three."""

from spieltisch.authoring.lesson import Script, Task
from spieltisch.core.errors import Phrase

SCRIPT = Script(
    goal=Phrase("Be the first with no cards. You join this game near its end."),
    tasks=(
        Task(
            "play 10",
            Phrase("Your card must be as high as the top card, or higher."),
            Phrase("Beat the 8 with your 10."),
            replies={
                "play q": Phrase("The queen would do too, but you will need her next."),
            },
        ),
        Task(
            "play q",
            Phrase(
                "An equal card dumps the pile on the player before you. It becomes their reserve: more "
                "cards to get rid of."
            ),
            Phrase("Play your queen on Charlie's queen."),
        ),
        Task(
            "yield",
            Phrase(
                "With no card high enough, you yield: your lowest goes on the pile, and you draw one "
                "into your reserve."
            ),
            Phrase("Yield to the ace."),
        ),
        Task(
            "detonate 1",
            Phrase("Five cards arm the pile. Now a 7 goes on any card, and you choose who gets the pile."),
            Phrase("Detonate on Bravo or on Charlie."),
            also=("detonate 2",),
        ),
        Task(
            "play k",
            Phrase("Whoever empties their hand takes up their reserve. Yours was just one card."),
            Phrase("Play your last card."),
        ),
    ),
    end=Phrase("No hand and no reserve: you win! In the short game, nine cards arm the pile."),
    tips=(
        Phrase("Detonate on whoever has the fewest cards, in hand and reserve together."),
        Phrase("A card equal to the top one also dumps the pile, and needs no 7."),
        Phrase(
            "Whoever yields holds nothing as high as the top card. Remember it until they take up their "
            "reserve."
        ),
    ),
    minutes=1,
)
