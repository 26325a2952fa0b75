"""One whole deal of four, as a player of the Moon."""

from spieltisch.authoring.lesson import Script, Task
from spieltisch.core.errors import Phrase

SCRIPT = Script(
    goal=Phrase(
        "You and Charlie are the Moon cult, Bravo and Delta the Sun cult. Take tricks full of "
        "souls, and sanctuaries to multiply them. The higher score wins."
    ),
    tasks=(
        Task(
            "play moon-hierarch",
            Phrase(
                "In a trick everyone brings one card of their own cult, and the highest takes all four. "
                "Clerics rank high: Hierarch, High Priest, Priest, Adept, Novice."
            ),
            Phrase("Open with the Moon Hierarch."),
            replies={
                "play moon-purgatory": Phrase(
                    "The Purgatory is higher still, but it takes nothing. Its moment will come."
                ),
                "play moon-obelisk": Phrase(
                    "The Obelisk is precious and ranks lowest. Keep it for a trick that is sure to be yours."
                ),
                "ask *": Phrase("Asking comes next. For now, play a card of your own."),
            },
        ),
        Task(
            "ask 2",
            Phrase(
                "Instead of playing, you may ask anyone who holds a card of your cult. They choose it, "
                "and it counts as yours."
            ),
            Phrase("Ask your partner Charlie."),
            recap=Phrase(
                "You take 12 souls, and lead again. A number counts its value and a cleric 1, of either cult."
            ),
            replies={
                "ask *": Phrase(
                    "An opponent would choose the card that helps you least. Your partner chooses a good one."
                ),
                "play *": Phrase("Keep your own cards for later, and let Charlie play one for you."),
            },
        ),
        Task(
            "play sun-obelisk",
            Phrase(
                "Now Bravo asks you for a Sun card: that is how the other cult's cards leave your hand. "
                "Altar, Temple and Obelisk are sanctuaries. They rank lowest, and multiply only if "
                "their own cult takes them."
            ),
            Phrase("Which Sun card hurts the Sun most? Give it."),
            recap=Phrase("Charlie played the High Priest for you."),
            puzzle=True,
            replies={
                "play sun-hierarch": Phrase(
                    "That would count for Bravo, and beat your High Priest. Give the Sun Obelisk: it falls "
                    "into your trick."
                ),
            },
        ),
        Task(
            "play moon-3",
            Phrase(
                "Between clerics and sanctuaries rank the numbers, all equally high. Of equal cards the "
                "first one wins. The same goes for sanctuaries: an Obelisk does not beat an Altar."
            ),
            Phrase("Lead your Moon 3."),
            recap=Phrase("Your trick, and the Sun has lost its best multiplier."),
            replies={
                "play moon-obelisk": Phrase("Any number would beat the Obelisk. Keep it a little longer."),
            },
        ),
        Task(
            "ask 1",
            Phrase(
                "A card's back shows its cult, so you know who holds how many. Opponents give you their "
                "worst, but Bravo has just one Moon card, and so no choice."
            ),
            Phrase("Ask Bravo."),
            recap=Phrase("Your 3 came first, and beat a 6!"),
            replies={
                "ask 3": Phrase("Delta has two Moon cards, and would give you the worse one."),
            },
        ),
        Task(
            "play moon-priest",
            Phrase("Now Bravo has led an Adept, and your partner asks you for a Moon card."),
            Phrase("Give Charlie a card that can take the trick."),
            recap=Phrase("You got an Adept, but Bravo topped it: the Sun took its Temple and your Altar."),
            puzzle=True,
            replies={
                "play moon-purgatory": Phrase(
                    "A Purgatory tops a trick, but never takes it. Your Priest is enough to beat the Adept."
                ),
                "play moon-obelisk": Phrase("The Obelisk ranks below the Adept. Your Priest ranks above."),
            },
        ),
        Task(
            "play moon-obelisk",
            Phrase(
                "The Moon has 38 souls, and would score 0: souls are multiplied by your own "
                "sanctuaries, added up. Altar is 1, Temple 2, Obelisk 3. You play last, and this trick "
                "is Charlie's."
            ),
            Phrase("Make your souls count."),
            puzzle=True,
            replies={
                "*": Phrase("This trick is safe, so it is the place for your Moon Obelisk."),
            },
        ),
        Task(
            "play sun-hierarch",
            Phrase("Now Delta asks you. You cannot refuse, and you have only one Sun card left."),
            Phrase("Give the Sun Hierarch."),
            recap=Phrase("47 souls times 3!"),
        ),
        Task(
            "play moon-purgatory",
            Phrase(
                "Only a Purgatory is higher than a Hierarch. It wins the lead, but not the cards: they "
                "wait for whoever takes the next trick."
            ),
            Phrase("Stop Delta with the Moon Purgatory."),
            replies={
                "ask *": Phrase("Nobody else has a Moon card that tops the Hierarch."),
            },
        ),
        Task(
            "ask 2",
            Phrase("With an empty hand you still have your turn."),
            Phrase("Ask Charlie for a card."),
            recap=Phrase("Your Purgatory came before Bravo's, so you lead the seventh and last trick."),
            replies={
                "ask 3": Phrase(
                    "The last Moon cards come out either way. This time, let your partner play for you."
                ),
            },
        ),
    ),
    end=Phrase(
        "58 souls times 5, for Obelisk and Temple: you win by 290 to 4! A real game adds up "
        "several deals, and you may play for the Sun, by the same rules."
    ),
    tips=(
        Phrase(
            "Play your sanctuaries when your cult is sure of the trick. Without one, your souls score "
            "nothing."
        ),
        Phrase(
            "When an opponent asks you, give what hurts: their sanctuary is best in a trick that your cult "
            "takes."
        ),
        Phrase("Watch the backs. Whoever holds just one card of your cult has no choice when you ask."),
    ),
    minutes=3,
)
