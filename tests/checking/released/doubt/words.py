from doubt.rules import UNSEEN, Round, Seen
from spieltisch import View
from spieltisch.authoring import About, CardNote, Event, Phrase, Presenter


def seen(view: View) -> Round:
    assert isinstance(view.memory.knowledge, Seen)
    return view.memory.knowledge.round


class DoubtPresenter(Presenter):
    about = About(
        name=Phrase("Doubt"),
        pitch=Phrase("Claim more than the last player did, or call the bluff."),
        credit=Phrase("Traditional"),
        minutes=2,
        options={},
    )

    def sentence(self, event: Event, seat: int | None) -> str:
        name = self.names[event.facts[0]]
        if event.kind == "claim":
            return self.say("{name} claims {total}.", name=name, total=event.facts[1])
        if event.kind == "doubt":
            return self.say("{name} doubts it.", name=name)
        return self.say("{name} rolls {face}.", name=name, face=(*event.secret, self.say("in secret"))[0])

    def task(self, view: View) -> str:
        if view.actor == view.seat:
            return self.say("Your turn: claim a higher total, or doubt.")
        return self.say("{name} is to speak.", name=self.names[view.actor or 0])

    def status(self, view: View) -> str:
        return self.say("claim {total}", total=seen(view).claim)

    def labels(self, view: View, step: str) -> tuple[str, ...]:
        word, _, total = step.partition(" ")
        return {"claim": (self.say("claim {total}", total=total),), "doubt": (self.say("doubt"),)}.get(
            word, ()
        )

    def hand(self, view: View) -> list[str]:
        dice = zip(self.names, seen(view).faces, strict=False)
        return [self.say("{name} has {face}.", name=name, face=face) for name, face in dice if face != UNSEEN]

    def table(self, view: View) -> list[str]:
        claim = seen(view).claim
        return [self.say("The claim: {total}.", total=claim) if claim else self.say("No claim yet.")]

    def players(self, view: View) -> list[str]:
        return list(self.names)

    def score(self, view: View) -> list[str]:
        return self.table(view)

    def cards(self) -> list[CardNote]:
        return [CardNote(self.say("die"), self.say("It shows 1 to 6."))]

    def ending(self, view: View) -> str:
        return self.say("The dice add up to {total}.", total=sum(seen(view).faces))
