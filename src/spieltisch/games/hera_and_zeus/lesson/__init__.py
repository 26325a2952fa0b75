"""The opening and three turns, as Hera."""

from spieltisch.authoring.lesson import Script, Task
from spieltisch.core.errors import Phrase

SCRIPT = Script(
    goal=Phrase(
        "You are Hera, Bravo is Zeus. Among his cards hides a hostage, Argus: attack him once "
        "and you win. Among yours hides Io: keep her safe."
    ),
    tasks=(
        Task(
            "place s6 a1",
            Phrase(
                "Cards fight in three lanes: a, b and c. Each side opens with one face-down card in "
                "each. A card's number is its strength."
            ),
            Phrase("Place Artemis in lane a."),
            replies={
                "*": Phrase("Any card with a strength may open. Here we begin with your strongest, Artemis."),
            },
        ),
        Task(
            "place medusa b1",
            Phrase("Medusa is a trap. She never attacks, but she defeats every challenger except a 2."),
            Phrase("Place Medusa in lane b."),
        ),
        Task(
            "place s5 c1",
            Phrase(
                "Keep a card in every lane if you can: each lane that you hold gives you one action a "
                "turn. Soon put more cards behind them: a lone card is quickly lost, and its action "
                "with it."
            ),
            Phrase("Place the Hydra in lane c."),
        ),
        Task(
            "draw",
            Phrase(
                "Three lanes, three actions, and you must spend them all. An action draws a card, "
                "places one, plays one for its power, or challenges. Nobody attacks in their first "
                "turn."
            ),
            Phrase("Draw a card."),
        ),
        Task(
            "place hostage b2",
            Phrase(
                "In your hand, a Pegasus could pick her. A lane has four slots, and only the front one "
                "can be attacked."
            ),
            Phrase("Hide Io behind Medusa: lane b, slot 2."),
            recap=Phrase("It is Io, your hostage!"),
            replies={
                "place hostage ?1": Phrase("Slot 1 is the front, where one attack on Io loses you the game."),
                "place hostage ?2": Phrase("That is hidden too, but Medusa is the better guard."),
            },
        ),
        Task(
            "pythia hand",
            Phrase(
                "Some cards are played from the hand for a power, and then discarded. Pythia shows you "
                "the other hand, and a 7 in it is lost."
            ),
            Phrase("Play Pythia at Bravo's hand."),
            replies={
                "pythia ?": Phrase("Pythia can turn up a lane too, but there is little to see yet."),
                "place pythia *": Phrase("That would place her on the field. Use her power instead."),
            },
        ),
        Task(
            "sirens",
            Phrase("The Sirens steal the top card of the other discard pile, if it has strength 1 to 7."),
            Phrase("Play the Sirens to take Poseidon."),
            recap=Phrase("Zeus lost Poseidon, his only 7."),
            replies={
                "challenge *": Phrase("In a moment. A fight could cover Poseidon with another discard."),
            },
        ),
        Task(
            "challenge a",
            Phrase(
                "Now attack. A challenge turns up both front cards of a lane. The weaker one is "
                "discarded, or both if they are equal."
            ),
            Phrase("Challenge with your strongest front card."),
            puzzle=True,
            replies={
                "challenge c": Phrase("The Hydra has 5. Artemis, in lane a, has 6."),
            },
        ),
        Task(
            "challenge a",
            Phrase("It could be Argus, or a trap. A card may challenge as often as you have actions."),
            Phrase("Take the risk: challenge in lane a again."),
            recap=Phrase("6 beats 4, and the card behind has moved up."),
        ),
        Task(
            "god b",
            Phrase(
                "Two lanes leave you two actions, but your goddess helps for free: her figure closes a "
                "lane, and gives you four actions a turn."
            ),
            Phrase("Play Hera in lane b, to shield Io."),
            recap=Phrase(
                "Pandora! Attack her, and both sides lose that whole lane. Then Zeus's Giant fell to "
                "your Medusa."
            ),
            replies={
                "god c": Phrase("That would close the only lane in which you can still attack."),
            },
        ),
        Task(
            "pythia c",
            Phrase(
                "Zeus has just tucked a card behind his front card in lane c. Pythia's other power "
                "turns up a whole lane."
            ),
            Phrase("Play Pythia at lane c."),
            replies={
                "challenge c": Phrase("Look before you leap: that front card may be a trap."),
            },
        ),
        Task(
            "place s2 c1",
            Phrase("You may place a card in front of your others, which pushes them back."),
            Phrase("Which card defeats Medusa? Place it at the front of lane c."),
            recap=Phrase("There is Argus, behind a Medusa!"),
            puzzle=True,
            replies={
                "place s2 *": Phrase("The right card! But only a front card fights: lane c, slot 1."),
                "*": Phrase("Strength is no use against Medusa. Only a 2 defeats her: your Amazon."),
            },
        ),
        Task(
            "challenge c",
            Phrase("Your Amazon faces Medusa, and you have two actions left."),
            Phrase("Clear the way to Argus."),
            puzzle=True,
            replies={
                "*": Phrase("Let the Amazon fight: challenge in lane c."),
            },
        ),
        Task(
            "pegasus c",
            Phrase(
                "Argus is at the front. Any challenge frees him, and so does a Pegasus. Played from the "
                "hand, a Pegasus turns up a front card, picks a card from the other hand, or drives off "
                "a god's figure. If the picked card has strength 2 to 7, you put it face up at the "
                "front of one of his lanes, ready to be challenged. Most others are discarded."
            ),
            Phrase("Play Pegasus at lane c, or challenge there."),
            also=("challenge c",),
            replies={
                "pegasus hand": Phrase("Argus is not in the hand. He lies in lane c."),
            },
        ),
    ),
    end=Phrase(
        "Argus is free: you win! Take care in a real game: you also lose if you start a turn "
        "with no card on the field, or cannot spend an action. Still to meet: Hades and "
        "Persephone bring back discards, and Dionysus moves a card. As Zeus you hold the same "
        "cards, some under other names."
    ),
    tips=(
        Phrase("Keep a card in all three lanes. Each empty lane costs you an action in every turn."),
        Phrase("Hide your hostage at the back of a long lane, and never in the same lane as your Pandora."),
        Phrase("Look before you challenge: Pythia turns up a whole lane, and a Pegasus its front card."),
    ),
    minutes=3,
)
