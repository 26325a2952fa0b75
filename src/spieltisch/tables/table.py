"""A table at one moment. It never changes: a change makes a new one, which is stored and then shown."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from spieltisch.authoring.orders import ALLOW, ASK, VETO, Case, OrderBook, order_book
from spieltisch.core.caching import cached_property
from spieltisch.core.game import Game, State, View
from spieltisch.core.outcome import Outcome
from spieltisch.core.persistent_list import PersistentList
from spieltisch.core.position import CHANCE
from spieltisch.core.record import AWAY, FAILED, RESIGNED, RETURNED, Ending, Record, Takeover
from spieltisch.core.title import Responses
from spieltisch.tables.keys import INVITED, Key, digest, digests
from spieltisch.tables.notes import JOINED, Note
from spieltisch.tables.seat import Seat, StandingOrder, first_seats, seat_names
from spieltisch.tables.timing import LIVE_TIMING, Timing
from spieltisch.text.results import final_view, result_names, taken_over
from spieltisch.text.seats import FALLBACK, HUMAN, OPEN, STAND_IN
from spieltisch.text.words import Words

# Seconds that each step of a bot takes, whatever it holds.
PACES = {"slow": 2.4, "normal": 1.2, "fast": 0.5, "instant": 0.1}
HURRIED = "instant"
# Responses and a person's forced steps hold no surprise, so they take this share of the pace.
RESPONSE_SHARE = 0.35
# How long a quick response can be stopped.
WINDOW_SECONDS = 3.0


@dataclass(frozen=True)
class Table:
    id: str
    state: State
    seats: tuple[Seat, ...]
    keys: frozenset[Key]
    pace: str
    # When the actor was first waited for, in seconds since 1970.
    waiting_since: float
    # Rises with every change, also those that leave `version` alone.
    revision: int = 0
    # The number of steps before the last one that a seat took.
    decided: int = 0
    # For each seat that has acted, the number of steps before its last one that was not a mere pass.
    last_turns: Mapping[int, int] = field(default_factory=dict)
    notes: PersistentList[Note] = field(default_factory=PersistentList)
    ended: Ending | None = None
    rematch: str | None = None
    # Turned on for everyone, before the game.
    hints: bool = False
    timing: Timing = LIVE_TIMING
    # A move was undone, or the game began in the middle of another.
    practice: bool = False
    # The id of the club whose table it is. A rematch is no longer the club's.
    club: str | None = None
    # The version at which the log was last cut short, and how far all cuts have put `version` ahead of it.
    cut: int = 0
    skipped: int = 0
    # The number of steps before the last one that a person chose from several. It follows from the steps.
    last_choice: int | None = field(default=None, compare=False)
    # This is what a spectator gets of a game that cannot be watched yet. It is never stored.
    withheld: bool = False
    # Played at one terminal, where nobody else watches and no clock runs. It is never stored.
    local: bool = False

    @cached_property
    def game(self) -> Game:
        return self.state.game

    @cached_property
    def version(self) -> int:
        """What a step must answer. Chat and seating leave it alone, so they never make a step stale."""
        return self.skipped + self.state.step_count + (self.ended is not None)

    def steps_at(self, version: int) -> int | None:
        """How many steps a client has that read up to this version. None if it must start afresh."""
        if not self.cut <= version <= self.version:
            return None
        return min(version - self.skipped, self.state.step_count)

    @cached_property
    def outcome(self) -> Outcome | None:
        return self.state.outcome or (self.ended.outcome(self.game) if self.ended else None)

    @cached_property
    def actor(self) -> int | None:
        """None before the game and after it. Chance acts within the change that calls for it."""
        return None if self.ended or self.withheld or self.state.actor == CHANCE else self.state.actor

    @cached_property
    def setting(self) -> tuple[object, ...]:
        """All that a step leaves alone. It is the same object from step to step, and so quick to compare."""
        return tuple([getattr(self, name) for name in SETTING_FIELDS])

    @property
    def status(self) -> str:
        return "waiting" if self.open_seats else "over" if self.outcome else "playing"

    @cached_property
    def open_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.kind == OPEN]

    @cached_property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.kind == HUMAN]

    @cached_property
    def alone(self) -> bool:
        """One person plays here, and no other has ever sat here or can."""
        if len(self.people) != 1 or self.open_seats:
            return False
        return taken_over(self.stand_ins) <= set(self.people)

    @cached_property
    def stand_ins(self) -> tuple[Takeover, ...]:
        """The bots that play, or have played, in someone else's place."""
        if not self._takeover_notes:
            return ()
        found: dict[int, Takeover] = {}
        for after, kind, number, _ in self._takeover_notes:
            if number is None or kind not in (RESIGNED, AWAY, FAILED):
                continue
            seat = self.seats[number]
            if kind == FAILED:
                found.setdefault(number, Takeover(number, FALLBACK, kind, after))
            elif seat.kind != HUMAN:
                found[number] = Takeover(number, seat.kind, kind, after)
            # Whoever is back when the other side gives up has won that themselves.
            elif seat.stood_in and (seat.away or not self.ended):
                found[number] = Takeover(number, STAND_IN, kind, after)
        earlier: dict[int, Takeover] = {}
        for absence in self._absences():
            if found.get(absence.seat) != absence._replace(reason=AWAY):
                earlier.setdefault(absence.seat, absence)
        return tuple(sorted([*earlier.values(), *found.values()], key=lambda each: (each.seat, each.after)))

    @cached_property
    def _takeover_notes(self) -> list[Note]:
        return [note for note in self.notes if note.kind in (RESIGNED, AWAY, FAILED, RETURNED, "back")]

    def _absences(self) -> Iterator[Takeover]:
        """Those in which the bot took a step. It sits in for the seat to act, so the next step is its own."""
        since: dict[int, int] = {}
        ends = [Note(self.state.step_count, "back", seat) for seat in self.people]
        for after, kind, seat, _ in (*self._takeover_notes, *ends):
            if seat is None:
                continue
            if kind == AWAY:
                since[seat] = after
            elif kind == RETURNED:
                yield Takeover(seat, STAND_IN, RETURNED, after)
            elif kind == "back" and (left := since.pop(seat, after)) < after:
                yield Takeover(seat, STAND_IN, RETURNED, left)

    @property
    def assisted(self) -> bool:
        """A hint, an undo or a stand-in has had a part in this game. Once true, it stays so."""
        hinted = (self.allows_hints if seat.hinted is None else seat.hinted for seat in self.seats)
        return self.practice or bool(self.stand_ins) or any(hinted)

    @property
    def casual(self) -> bool:
        """Nobody else has a stake in the result."""
        return self.alone and not self.club

    @property
    def allows_hints(self) -> bool:
        return self.hints or self.casual

    @property
    def allows_undo(self) -> bool:
        return self.casual and self.last_choice is not None

    @cached_property
    def unwatchable(self) -> bool:
        """Someone alone is asked to respond only if they can, so any sign of the pace shows their hand."""
        responds = self.game.title.responses is not None and len(self.seats) > 1
        return responds and self.alone and not self.outcome

    def seen_by(self, secret: str | None) -> "Table":
        """All that a client is told comes from this: the table, or one at which no step is ever taken."""
        return self._without_steps if self.unwatchable and not self.seats_of(secret) else self

    @cached_property
    def _without_steps(self) -> "Table":
        notes: PersistentList[Note] = PersistentList()
        for note in self.notes:
            notes = notes.then(note._replace(after=0))
        blank = Table(self.id, self.game.new_state(), self.seats, self.keys, self.pace, 0.0, notes=notes)
        return replace(
            blank, hints=self.hints, timing=self.timing, practice=self.practice, club=self.club, withheld=True
        )

    @cached_property
    def undealt(self) -> bool:
        return bool(self.open_seats) or self.withheld

    def seats_of(self, secret: str | None) -> list[int]:
        fitting = digests(secret)
        return sorted({key.seat for key in self.keys if key.digest in fitting and key.seat != INVITED})

    @cached_property
    def players(self) -> dict[str, list[int]]:
        """The seats of each player, by their id."""
        found: dict[str, list[int]] = {}
        for key in sorted(self.keys):
            if key.player:
                found.setdefault(key.player, []).append(key.seat)
        return found

    @property
    def _guests(self) -> list[int]:
        """The people who sat down after the table was laid, in the order in which they came."""
        came = [note.seat for note in self.notes if note.kind == JOINED]
        return [seat for n, seat in enumerate(came) if seat in self.people and seat not in came[n + 1 :]]

    @property
    def founders(self) -> list[int]:
        return sorted(set(self.people) - set(self._guests))

    @property
    def hosts(self) -> list[int]:
        """Who may start early. If nobody sat here from the first, it is whoever has waited longest."""
        return self.founders or self._guests[:1]

    def invites(self, secret: str) -> bool:
        return Key(digest(secret), INVITED) in self.keys

    def speaker(self, own: list[int], shown: int | None) -> int | None:
        """Who writes at a device with these seats: whoever sees their cards, or else is being handed it."""
        return next((seat for seat in (shown, self.deciding, *own) if seat in own), None)

    def bot_at(self, seat: int) -> str | None:
        sitter = self.seats[seat]
        return STAND_IN if sitter.away else None if sitter.kind in (HUMAN, OPEN) else sitter.kind

    @cached_property
    def actors_view(self) -> View:
        return self.state.view(self.actor)

    def view(self, seat: int | None) -> View:
        """The actor's is kept, with the legal steps that it has worked out."""
        return self.actors_view if seat == self.actor else self.state.view(seat)

    @cached_property
    def open_view(self) -> View:
        assert self.outcome, "the cards of a running game stay hidden"
        return final_view(self.state.open_view(), self.outcome)

    @cached_property
    def unasked_step(self) -> str | None:
        """What the table plays for the person who is to act."""
        if self.actor is None or self.bot_at(self.actor):
            return None
        order, view = self.seats[self.actor].order, self.actors_view
        if view.is_response:
            spared = self.alone and len(view.legal_steps()) == 1
            answer = ALLOW if spared else self._ordered_answer(self.actor)
            if answer == VETO and self.order_book.veto_step in view.legal_steps():
                return self.order_book.veto_step
            if answer != ASK:
                return self.responses.pass_step
        return view.legal_steps()[0] if order.forced_steps and self.openly_forced else None

    def _ordered_answer(self, seat: int) -> str:
        """It goes by what a spectator sees, so whether the game waits says nothing of the hand."""
        order = self.seats[seat].order
        if self.passes_all(seat):
            return ALLOW
        if not (order.answers and self.allows_orders):
            return ASK
        position = self.state.view(None).imagined
        fitting = (case for case in self.cases(seat) if case.key in order.answers and case.applies(position))
        return next((order.answers[case.key] for case in fitting), ASK)

    def passes_all(self, seat: int) -> bool:
        return self.passes_until_turn(seat) or (
            self.seats[seat].order.for_turn is not None and self.seats[seat].order.for_turn == self._turn
        )

    def passes_until_turn(self, seat: int) -> bool:
        turn = self.seats[seat].order.before_turn
        return turn is not None and self._turn < turn

    @cached_property
    def _turn(self) -> int:
        return self.responses.turn(self.actors_view.imagined)

    @cached_property
    def allows_orders(self) -> bool:
        return order_book(self.game.title) is not None and self.has_company and not self.local

    @property
    def order_book(self) -> OrderBook:
        book = order_book(self.game.title)
        assert book, "only a game with an order book takes orders"
        return book

    def cases(self, seat: int) -> Sequence[Case]:
        return self.order_book.cases(self.game.players, seat)

    @cached_property
    def openly_forced(self) -> bool:
        """The actor has only one step, and anyone who can be watching knows that."""
        if self.actor is None or len(self.actors_view.legal_steps()) != 1:
            return False
        unwatched = self.unwatchable or (self.local and self.alone)
        return unwatched or self.game.title.shows_if_forced(self.state.view(None).imagined)

    @property
    def allows_quick_responses(self) -> bool:
        """Not in a slow game, whose players are mostly away when a window would open."""
        return self.game.title.responses is not None and not (self.alone or self.local or self.timing.slow)

    @cached_property
    def has_company(self) -> bool:
        """Several people play here, or will."""
        return len(self.people) + len(self.open_seats) > 1

    def stand_in_at(self, patience: float) -> float | None:
        """When the others may let a bot sit in for the person who is to act. None if they never may."""
        seconds = self.timing.seconds(patience)
        if seconds is None or self.actor is None or self.bot_at(self.actor) or not self.has_company:
            return None
        return self.waiting_since + seconds

    def last_move(self, seat: int) -> int:
        """The number of steps before the last move that this person made themselves."""
        missed_from = self.seats[seat].missed_from
        return self.last_turns.get(seat, 0) if missed_from is None else missed_from

    @cached_property
    def deadline(self) -> float | None:
        """When the response that a person is asked for passes by itself. It does not depend on the hand."""
        if self.deciding is None or not self.allows_quick_responses:
            return None
        order = self.seats[self.deciding].order
        timed = order.quick_responses and order.held_at != self.version and self.actors_view.is_response
        return self.waiting_since + WINDOW_SECONDS if timed else None

    @property
    def has_bots(self) -> bool:
        return any(self.bot_at(seat) for seat in range(len(self.seats)))

    @property
    def attending(self) -> list[int]:
        """The people for whom no bot sits in."""
        return [seat for seat in self.people if not self.seats[seat].away]

    @property
    def hurrying(self) -> list[int]:
        return [seat for seat in self.attending if self.seats[seat].order.hurries]

    @property
    def current_pace(self) -> str:
        """A hurry takes everyone, so that nobody misses a move."""
        return HURRIED if self.hurrying and self.hurrying == self.attending else self.pace

    @property
    def responses(self) -> Responses:
        assert self.game.title.responses, "only a game with responses asks for one"
        return self.game.title.responses

    def step_seconds(self, pace: float) -> float:
        """How long the next step takes if no person chooses it. It does not depend on the hand."""
        return pace * (RESPONSE_SHARE if self.actors_view.is_response or self.unasked_step else 1.0)

    @cached_property
    def deciding(self) -> int | None:
        """The person who has to choose a step now."""
        return None if self.actor is None or self.bot_at(self.actor) or self.unasked_step else self.actor

    def waiting_text(self, words: Words) -> str:
        if self.withheld:
            return words.say("This game can be watched once it is over.")
        return words.say_n(
            "Waiting for {n} more player.", "Waiting for {n} more players.", len(self.open_seats)
        )

    @cached_property
    def first_seats(self) -> list[int]:
        return first_seats(self.seats)

    def names(self, words: Words) -> list[str]:
        return seat_names(self.seats, words)

    def result_names(self, words: Words) -> list[str]:
        return result_names(words, self.names(words), self.stand_ins)

    def record(self, words: Words) -> Record:
        kinds = tuple(seat.kind for seat in self.seats)
        names = tuple(self.names(words))
        steps = tuple(self.state.steps)
        return Record(self.game, steps, names, kinds, self.ended, self.practice, self.stand_ins)

    def after(self, steps: Iterable[str]) -> "Table":
        state, decided, last_choice, people = self.state.copy(), self.decided, self.last_choice, self.people
        last_turns = dict(self.last_turns)
        for step in steps:
            if state.actor != CHANCE:
                decided = state.step_count
                if state.actor is not None and not self.game.title.is_pass(step):
                    last_turns[state.actor] = decided
                if len(people) == 1 and state.actor in people and len(state.legal_steps()) > 1:
                    last_choice = decided
            state.play(step)
        return self.stepped(state=state, decided=decided, last_turns=last_turns, last_choice=last_choice)

    def stepped(self, **changes: Any) -> "Table":
        """`replace` for `STEP_FIELDS`, which keeps what has been worked out from the other fields."""
        known, table = vars(self) | changes, object.__new__(Table)
        for name in known.keys() - LASTING:
            del known[name]
        object.__setattr__(table, "__dict__", known)
        return table

    def recall(self) -> None:
        """Bring every view up to date, so that its next use goes through the later steps only."""
        for seat in (None, *range(self.game.players)):
            self.state.view(seat)

    def with_seat(self, number: int, seat: Seat) -> "Table":
        if seat == self.seats[number]:
            return self
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_order(self, seat: int, order: StandingOrder) -> "Table":
        return self.with_seat(seat, replace(self.seats[seat], order=order))

    def with_note(self, kind: str, seat: int | None, text: str = "") -> "Table":
        return replace(self, notes=self.notes.then(Note(self.state.step_count, kind, seat, text)))

    def with_keys(self, secret: str, seats: list[int], via: str = "") -> "Table":
        """A device's secret gives the seats to its player."""
        return self.with_digest(digests(secret)[0], seats, via)

    def with_digest(self, key_digest: str, seats: list[int], via: str = "") -> "Table":
        held = {key.seat for key in self.keys if key.digest == key_digest}
        return replace(
            self, keys=self.keys | {Key(key_digest, seat, via) for seat in seats if seat not in held}
        )


STEP_FIELDS = ("state", "revision", "waiting_since", "decided", "last_turns", "last_choice")
SETTING_FIELDS = tuple(field.name for field in fields(Table) if field.name not in STEP_FIELDS)
# What `stepped` keeps: the fields, and the cached properties that no step can change.
LASTING = {
    *(STEP_FIELDS + SETTING_FIELDS),
    *("game", "setting", "open_seats", "people", "players", "first_seats", "undealt"),
    *("has_company", "allows_orders", "_takeover_notes"),
}
