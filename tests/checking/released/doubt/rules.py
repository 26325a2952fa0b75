from spieltisch import CHANCE
from spieltisch.authoring import Dice, Event, Knowledge, Position

# An action is DOUBT, a claimed total, or ROLL plus a face.
DOUBT, TOTALS, ROLL = 0, range(2, 13), 20
UNSEEN = 0


class Round(Position):
    def __init__(self) -> None:
        super().__init__(seats=2)
        self.faces: list[int] = []
        self.claim = 0

    def copy(self) -> "Round":
        twin = Round()
        twin.copy_standing(self)
        twin.faces, twin.claim = list(self.faces), self.claim
        return twin

    def legal(self) -> list[int]:
        if self.actor == CHANCE:
            return [ROLL + face for face in range(1, 7)]
        return [total for total in TOTALS if total > self.claim] + ([DOUBT] if self.claim else [])

    def apply(self, action: int) -> None:
        seat = self.actor
        if seat == CHANCE:
            owner = len(self.faces)
            self.faces.append(action - ROLL)
            self.tell("roll", (owner,), secret=(action - ROLL,), witnesses=1 << owner)
            self.actor = CHANCE if owner == 0 else 0
        elif action == DOUBT:
            self.tell("doubt", (seat, *self.faces))
            self.finish(1 << (seat if sum(self.faces) < self.claim else 1 - seat), "doubted")
        else:
            self.tell("claim", (seat, action))
            self.claim, self.actor = action, 1 - seat

    def own_cards(self, seat: int) -> tuple[int, ...]:
        return tuple(self.faces[seat : seat + 1])


class Seen(Knowledge):
    """Plays the events on a round of its own, in which a hidden die shows UNSEEN."""

    def __init__(self, round: Round) -> None:
        self.round = round

    def copy(self) -> "Seen":
        return Seen(self.round.copy())

    def observe(self, events: tuple[Event, ...]) -> None:
        [event] = events
        if event.kind == "roll":
            self.round.apply(ROLL + (event.secret[0] if event.secret else UNSEEN))
        elif event.kind == "doubt":
            self.round.faces = list(event.facts[1:])
            self.round.apply(DOUBT)
        else:
            self.round.apply(event.facts[1])

    def learn(self, seat: int, own_cards: tuple[int, ...]) -> None:
        self.round.faces[seat : seat + 1] = own_cards

    def sample(self, dice: Dice) -> Round:
        guess = self.round.copy()
        guess.faces = [1 + dice.below(6) if face == UNSEEN else face for face in guess.faces]
        return guess
