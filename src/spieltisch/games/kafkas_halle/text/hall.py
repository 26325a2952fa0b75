"""The hall described for someone who cannot see it, in one seat's own directions."""

from functools import lru_cache

from spieltisch.core.bits import listed, lowest
from spieltisch.games.kafkas_halle.rules.cards import (
    DARK,
    EXTRA,
    LIGHT,
    NAMES,
    RUN_UP,
    SWAP,
    is_direction,
    shifts_pieces,
)
from spieltisch.games.kafkas_halle.rules.hall import (
    BLOCK,
    FIRST_DARK,
    FIRST_LIGHT,
    PIECES,
    WALL,
    square_name,
    square_of,
    turned,
)
from spieltisch.games.kafkas_halle.rules.position import ANSWERING, KafkaPosition
from spieltisch.games.kafkas_halle.text.names import DIRECTIONS, card_name, place_name
from spieltisch.games.kafkas_halle.text.narration import KafkaNarrator
from spieltisch.games.kafkas_halle.text.perspective import AROUND, Perspective
from spieltisch.text.words import Words, capitalised, folded


def shifts(pieces: int, after: int) -> list[tuple[int, int, int]]:
    """Each piece that stands elsewhere afterwards, with its two squares."""
    moved = [piece for piece in range(PIECES) if square_of(pieces ^ after, piece)]
    return [(piece, square_of(pieces, piece), square_of(after, piece)) for piece in moved]


@lru_cache(maxsize=1000)
def _distance(words: Words, direction: int, squares: int) -> str:
    return words.say("{n} {direction}", n=squares, direction=DIRECTIONS[direction])


@lru_cache(maxsize=1000)
def _bearing(words: Words, offsets: tuple[tuple[int, int], ...]) -> str:
    if not offsets:
        return words.say("on the same square")
    return words.listing(_distance(words, *offset) for offset in offsets)


class HallDescriber:
    def __init__(self, narrator: KafkaNarrator, position: KafkaPosition, seat: int) -> None:
        self.narrator, self.position, self.seat = narrator, position, seat
        self.words, self.names, self.say = narrator.words, narrator.names, narrator.say
        self.hall = position.hall
        self.perspective = Perspective(position, seat)

    def _bearing(self, square: int, perspective: Perspective | None = None) -> str:
        return _bearing(self.words, tuple((perspective or self.perspective).offsets(square)))

    def _entry(self, heading: str, text: str) -> str:
        return self.say("{heading}: {text}.", heading=heading, text=text)

    def _towards(self, direction: int, text: str) -> str:
        return self._entry(capitalised(self.words.phrase(DIRECTIONS[direction])), text)

    def piece_name(self, piece: int) -> str:
        if piece < FIRST_LIGHT:
            return self.names[piece]
        return self.say("light barrier") if piece < FIRST_DARK else self.say("dark barrier")

    def contents(self, square: int) -> str:
        """Empty for a bare square."""
        if self.hall.ground(square) == BLOCK:
            return self.say("block")
        things = [
            self.piece_name(piece) for piece in listed(self.hall.pieces_on(self.position.pieces, square))
        ]
        things += [
            self.say("exit for {name}", name=self.names[seat])
            for seat in range(self.position.seats)
            if self.hall.goal(seat) == square
        ]
        return self.words.listing(things) if things else ""

    def _square(self, square: int) -> str:
        contents = self.contents(square) or self.say("free")
        return f"{square_name(square)} {contents}"

    def whereabouts(self) -> str:
        values = {"name": self.names[self.seat], "goal": square_name(self.perspective.goal)}
        if self.perspective.here == self.perspective.goal:
            return self.say("{name} has reached the exit, {goal}.", **values)
        return self.say(
            "{name} stands on {square}. The exit, {goal}, lies {bearing}.",
            square=square_name(self.perspective.here),
            bearing=self._bearing(self.perspective.goal),
            **values,
        )

    def pieces(self) -> list[str]:
        """Everything that can move. A barrier's bearing is that of its nearer end."""
        lines = [self.whereabouts(), self.narrator.facing(self.seat, self.position.quarters)]
        for piece in [*range(self.position.seats), *self.hall.barriers]:
            if piece != self.seat:
                square = square_of(self.position.pieces, piece)
                nearer = min(square, square + self.hall.span(piece), key=self._remoteness)
                name = self.piece_name(piece) if piece < FIRST_LIGHT else capitalised(self.piece_name(piece))
                lines.append(
                    self._entry(name, f"{place_name(self.hall, piece, square)}, {self._bearing(nearer)}")
                )
        return lines

    def _remoteness(self, square: int) -> int:
        return sum(distance for _, distance in self.perspective.offsets(square))

    def blocks(self) -> str:
        blocks = sorted(self.hall.blocks, key=self._remoteness)
        return self._entry(self.say("Blocks, nearest first"), self.words.listing(map(square_name, blocks)))

    def neighbours(self) -> list[str]:
        lines = []
        for direction in AROUND:
            square = self.perspective.here + self.perspective.steps[direction]
            text = self.say("wall") if self.hall.ground(square) == WALL else self._square(square)
            lines.append(self._towards(direction, text))
        return lines

    def scan(self, typed: str) -> list[str]:
        """Along the typed direction, or along all four."""
        directions = self._directions(typed) if typed.strip() else AROUND
        if typed.strip() and len(directions) != 1:
            known = ", ".join(self.words.phrase(DIRECTIONS[direction]) for direction in AROUND)
            return [self.say("Name one of the directions: {known}.", known=known)]
        return [
            self._towards(
                direction, ", ".join([*map(self._square, self.perspective.line(direction)), self.say("wall")])
            )
            for direction in directions
        ]

    def _directions(self, typed: str) -> tuple[int, ...]:
        """By the beginning of its last word, as a direction or as a permit; failing that, in English."""
        word = folded(typed).split()[-1]
        own = tuple(
            direction
            for direction in AROUND
            for names in [(self.words.phrase(DIRECTIONS[direction]), card_name(self.words, direction))]
            if any(folded(name).split()[-1].startswith(word) for name in names)
        )
        return own or tuple(direction for direction in AROUND if NAMES[direction].startswith(word))

    def way(self) -> list[str]:
        legs = self.perspective.way()
        if not legs:
            return [self.whereabouts()]
        route = ", ".join(
            self.say(
                "{distance} to {square}",
                distance=_distance(self.words, way, len(path)),
                square=square_name(path[-1]),
            )
            for way, path in legs
        )
        return [self.steps_to_go(), self._entry(self.say("The way"), route)]

    def steps_to_go(self) -> str:
        squares = [square for leg in self.perspective.way() for square in leg.squares]
        if not squares:
            return self.whereabouts()
        distance = self.words.say_n(
            "{name} is {n} step from the exit.",
            "{name} is {n} steps from the exit.",
            len(squares),
            name=self.names[self.seat],
        )
        taken = [square for square in squares if not self.hall.is_free(self.position.pieces, square)]
        if not taken:
            return distance
        reasons = self.words.listing(map(self._hindrance, taken))
        return distance + " " + self.say("No way is clear: {reasons}.", reasons=reasons)

    def _hindrance(self, square: int) -> str:
        ground = self.hall.ground(square)
        piece = lowest(self.hall.pieces_on(self.position.pieces, square)) if ground < BLOCK else 0
        return self.narrator.hindrance(square, ground, piece)

    def why_stuck(self, player: int, card: int, run_ups: int) -> str:
        step = self.hall.step(player, self.position.quarters, card)
        return self._hindrance(self.hall.landing(self.position.pieces, player, step, run_ups))

    def effect(self, player: int, card: int, target: int) -> str:
        """What the player's card would do now, in a few words."""
        position = self.position
        run_ups = position.run_ups if player == position.player else 0
        if shifts_pieces(card):
            after = self.hall.after(position.pieces, player, card, target, position.quarters, run_ups)
            if after != position.pieces:
                return self._changes(after, player, card)
            if not is_direction(card):
                return self.say("nothing moves")
            return self.say("no move, {reason}", reason=self.why_stuck(player, card, run_ups))
        if card == RUN_UP:
            return self.say("the next move goes {n} squares", n=run_ups + 2)
        if card == EXTRA:
            return self.say("two more actions")
        if card == SWAP:
            return self.say("a look at the hand, then a trade")
        perspective = Perspective(position, self.seat, turned(position.quarters, card))
        bearing = self._bearing(perspective.goal, perspective)
        if player == self.seat:
            return self.say("the exit then lies {bearing}", bearing=bearing)
        return self.say("{name}'s exit then lies {bearing}", name=self.names[self.seat], bearing=bearing)

    def _changes(self, after: int, player: int, card: int) -> str:
        position, changes = self.position, []
        # Next to a veto, a bare "to h8" would seem to be what the veto does.
        contested = position.phase == ANSWERING and (player, card) == (position.player, position.card)
        own_move = is_direction(card) and player == self.seat and not contested
        for piece, start, end in shifts(position.pieces, after):
            way = {
                "start": place_name(self.hall, piece, start),
                "distance": _distance(self.words, *self._shift(start, end)),
                "end": place_name(self.hall, piece, end),
            }
            if own_move:
                changes.append(self.say("to {end}", **way))
            elif piece < FIRST_LIGHT:
                changes.append(self.say("{name} goes {distance} to {end}", name=self.names[piece], **way))
            elif card == (LIGHT if piece < FIRST_DARK else DARK):
                changes.append(self.say("barrier {start} goes {distance} to {end}", **way))
            else:
                barrier = self.piece_name(piece)
                changes.append(
                    self.say("{barrier} {start} is shoved {distance} to {end}", barrier=barrier, **way)
                )
        if player != self.seat:
            changes = [self.say("{changes} (seen from your side)", changes=", ".join(changes))]
        winners = [self.names[seat] for seat in listed(self.hall.at_their_goals(after))]
        return ", ".join(changes + [self.say("{name} wins", name=name) for name in winners])

    def _shift(self, start: int, end: int) -> tuple[int, int]:
        """The direction and length of a straight way."""
        squares = abs(end // 16 - start // 16) + abs(end % 16 - start % 16)
        return next(
            way for way, step in self.perspective.steps.items() if start + squares * step == end
        ), squares
