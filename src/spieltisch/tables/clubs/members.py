"""A club and who belongs to it. A member has no name of their own, but goes by their player's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from typing import NamedTuple

from spieltisch.core.errors import Phrase
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.keys import DeviceSecret, derived, digest
from spieltisch.tables.playing import checked_text
from spieltisch.text.characters import looks
from spieltisch.text.words import Words

CLUB_NAME_LENGTH = 48
# A member's state. These are stored.
ACTIVE, LEFT, REMOVED = "active", "left", "removed"


class Member(NamedTuple):
    """Kept after leaving, since the club's games refer to it."""

    id: str
    # None once the player is deleted.
    player: str | None
    name: str
    state: str
    organiser: bool


@dataclass(frozen=True)
class Club:
    id: str
    name: str
    # Goes into its links, so a new one makes new links.
    salt: str
    # The digests of its links' secrets. Each of the organiser's devices works out one.
    links: Sequence[str]
    # How many have been drawn, and the form that the last was drawn with.
    rounds: int
    round_form: Mapping[str, str]
    # In the order in which they joined. Those who are gone are here only as far as they were asked for.
    known: Sequence[Member]

    @cached_property
    def members(self) -> list[Member]:
        return [member for member in self.known if member.state == ACTIVE and member.player]

    @cached_property
    def organiser(self) -> Member | None:
        """If their player is deleted, it is whoever has been here longest."""
        return max(self.members, key=lambda member: member.organiser, default=None)

    @cached_property
    def _by_player(self) -> dict[str | None, Member]:
        return {member.player: member for member in self.members}

    def member_of(self, player: str | None) -> Member | None:
        return self._by_player.get(player)

    @cached_property
    def current_ids(self) -> dict[str, str]:
        """Someone who joined on two devices, and then put their games together, has had two ids."""
        return {member.id: (self.member_of(member.player) or member).id for member in self.known}

    def has_removed(self, player: str | None) -> bool:
        own = (member for member in self.known if player and member.player == player)
        return not self.member_of(player) and any(member.state == REMOVED for member in own)

    def link(self, device: DeviceSecret) -> str:
        return derived(device, f"club {self.id} {self.salt}")

    def invites(self, secret: str) -> bool:
        return digest(secret) in self.links

    def names(self, words: Words) -> dict[str, str]:
        """By any id that a member has had. Of two that look alike, the later one gets a number."""
        seen: set[str] = set()
        names = {}
        for member in dict.fromkeys([*self.members, *self.known]):
            if member.player and self.current_ids[member.id] == member.id:
                name = member.name or words.say("Player")
                numbered = chain([name], (f"{name} ({number})" for number in count(2)))
                shown = next(each for each in numbered if seen.isdisjoint(looks(each)))
                seen.update(looks(shown))
                names[member.id] = shown
        return {old: names.get(now) or words.say("Former member") for old, now in self.current_ids.items()}

    def check_admits(self, player: str | None, secret: str, in_lobby: bool) -> None:
        """Whoever was removed needs a link even for the lobby's club."""
        if self.member_of(player) or self.invites(secret):
            return
        if self.has_removed(player):
            raise _removed()
        if not in_lobby:
            raise bad_link()

    def checked_member(self, player: str | None) -> Member:
        if member := self.member_of(player):
            return member
        raise _removed() if self.has_removed(player) else no_such_club()

    def checked_organiser(self, player: str | None) -> Member:
        if (member := self.checked_member(player)) != self.organiser:
            raise TableError(Code.not_allowed, Phrase("Only the club's organiser can do that."))
        return member


def checked_name(text: str, length: int = CLUB_NAME_LENGTH) -> str:
    if name := checked_text(text, length):
        return name
    raise TableError(Code.bad_request, Phrase("Please give a name."))


def no_such_club() -> TableError:
    """Also for one that is there, so that a stranger learns nothing of it."""
    return TableError(
        Code.not_found,
        Phrase(
            "You are not a member of a club at this address. To join, you need its link from the organiser. "
            "If you joined on another device, open your personal link here."
        ),
    )


def _removed() -> TableError:
    return TableError(Code.not_allowed, Phrase("The organiser has removed you from this club."))


def bad_link() -> TableError:
    return TableError(
        Code.bad_invitation,
        Phrase("This club link is wrong, or has been replaced. Ask the organiser for the current one."),
    )
