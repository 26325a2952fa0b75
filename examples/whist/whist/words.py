"""The game in sentences, for the terminal, the log and screen readers."""

from spieltisch import View
from spieltisch.authoring import About, CardNote, Event, Phrase, Presenter
from whist.knowledge import UNSEEN
from whist.rules import CARDS, RANKS, SUITS, Table, rank, suit


def seen(view: View) -> Table:
    return view.knowledge.table


class WhistPresenter(Presenter):
    about = About(
        name=Phrase("Pocket Whist"),
        pitch=Phrase("Follow suit, and take the most of five tricks."),
        credit=Phrase("Traditional"),
        minutes=3,
        options={"players": Phrase("The number of players."), "trumps": Phrase("Spades are trumps.")},
    )

    def card(self, card: int) -> str:
        return self.say("{rank} of {suit}", rank=Phrase(RANKS[rank(card)]), suit=Phrase(SUITS[suit(card)]))

    def sentence(self, event: Event, seat: int | None) -> str | None:
        name = self.names[event.facts[0]]
        if event.kind == "play":
            return self.say("{name} plays the {card}.", name=name, card=self.card(event.facts[1]))
        if event.kind == "trick":
            return self.say("{name} takes the trick.", name=name)
        return None

    def task(self, view: View) -> str:
        if view.actor == view.seat:
            return self.say("Your turn: play a card.")
        return self.say("{name} is to play.", name=self.names[view.actor])

    def status(self, view: View) -> str:
        led = seen(view).suit_led()
        return self.say("new trick") if led is None else self.say("{suit} led", suit=Phrase(SUITS[led]))

    def labels(self, view: View, step: str) -> tuple[str, ...]:
        action = view.game.actions[step]
        return (self.say("play {card}", card=self.card(action)),) if action in CARDS else ()

    def hand(self, view: View) -> list[str]:
        return [
            self.say("{name} holds: {cards}.", name=name, cards=", ".join(map(self.card, sorted(hand))))
            for name, hand in zip(self.names, seen(view).hands, strict=True)
            if hand and UNSEEN not in hand
        ]

    def table(self, view: View) -> list[str]:
        lines = [f"{self.names[seat]}: {self.card(card)}." for seat, card in seen(view).trick]
        return lines or [self.say("No card lies on the table.")]

    def players(self, view: View) -> list[str]:
        return [
            self.say_n("{name} has {n} trick.", "{name} has {n} tricks.", won, name=name)
            for name, won in zip(self.names, seen(view).won, strict=True)
        ]

    def score(self, view: View) -> list[str]:
        return self.players(view)

    def cards(self) -> list[CardNote]:
        order = self.say("In each suit, from low to high: 9, 10, jack, queen, king, ace.")
        return [CardNote(self.say(name), order) for name in RANKS]

    def ending(self, view: View) -> str:
        return self.say("All five tricks are taken.")
