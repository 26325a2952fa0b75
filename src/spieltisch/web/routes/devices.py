"""A player's name, settings and devices, and the personal link that signs another device in."""

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from spieltisch.core.errors import Phrase
from spieltisch.core.tokens import new_secret
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.players import is_setting, written_code
from spieltisch.tables.playing import checked_text
from spieltisch.text import protocol
from spieltisch.web.addresses import site_path
from spieltisch.web.middleware.rate_limits import spend
from spieltisch.web.render.link_card import link_card
from spieltisch.web.render.my_games import ago
from spieltisch.web.render.templates import page, render
from spieltisch.web.routes.identity import CurrentPlayer, MaybePlayer, device_label
from spieltisch.web.routes.new_tables import KEEPS_COOKIES
from spieltisch.web.schemas import Strict
from spieltisch.web.visitor import ASKED_TO_KEEP, AnyVisitor, Visitor

router = APIRouter(prefix="/me")


class Setting(Strict):
    name: str
    value: str


class Name(Strict):
    name: str


class SignIn(Strict):
    code: str
    # Whether the games that this device has are the same person's. None until they have been asked.
    same_person: bool | None = None
    # Only finds out whose the code is.
    looking: bool = False


@router.post("/settings", dependencies=KEEPS_COOKIES)
async def set_setting(setting: Setting, _: CurrentPlayer, visitor: AnyVisitor) -> None:
    if not is_setting(setting.name, setting.value):
        raise TableError(Code.bad_request, Phrase("This setting cannot be kept."))
    spend(visitor.connection, "changes")
    await visitor.keep_settings({setting.name: setting.value})


@router.post("/name", dependencies=KEEPS_COOKIES)
async def rename(new: Name, _: CurrentPlayer, visitor: AnyVisitor) -> dict[str, str]:
    name = checked_text(new.name, visitor.registry.limits.name_length)
    spend(visitor.connection, "changes")
    await visitor.players.update(visitor.device, name, {})
    return {"name": name}


async def _device_list(visitor: Visitor) -> str:
    devices = await visitor.players.devices(visitor.player.id) if visitor.player else []
    here = visitor.device.device if visitor.player else None
    devices.sort(key=lambda device: device.id != here)
    return render("me/device_list.html", visitor.words, devices=devices, here=here, ago=ago)


@router.get("/devices")
async def show_devices(player: MaybePlayer, visitor: AnyVisitor) -> Response:
    return page("me/devices.html", visitor, player=player, device_list=await _device_list(visitor))


async def _link(visitor: Visitor, replaced: bool) -> dict[str, str]:
    _, code = await visitor.players.owner(visitor.secret)
    await visitor.keep_settings({ASKED_TO_KEEP: "true"})
    card = link_card(visitor, f"/me/return#{written_code(code)}", "personal", replaced)
    return card | {"devices": await _device_list(visitor)}


@router.post("/link", dependencies=KEEPS_COOKIES)
async def show_link(_: CurrentPlayer, visitor: AnyVisitor) -> dict[str, str]:
    return await _link(visitor, replaced=False)


@router.post("/new-link", dependencies=KEEPS_COOKIES)
async def replace_link(_: MaybePlayer, visitor: AnyVisitor) -> dict[str, str]:
    spend(visitor.connection, "sign-ins")
    await visitor.players.replace_code(visitor.device)
    return await _link(visitor, replaced=True)


@router.post("/sign-out")
async def sign_out(visitor: AnyVisitor) -> Response:
    """A borrowed browser goes back to the player whose it was."""
    if visitor.player:
        await visitor.players.sign_out(visitor.device)
        visitor.secret, visitor.set_aside = visitor.set_aside or new_secret(), ""
    visitor.forget_cookies()
    return visitor.remember(JSONResponse({"go": site_path("/me")}))


@router.get("/return")
async def show_sign_in(visitor: AnyVisitor) -> Response:
    """The code stays in the link's fragment, so fetching this signs nobody in."""
    return page("me/return.html", visitor)


async def _sign_in(request: SignIn, visitor: Visitor) -> protocol.SignedIn:
    spend(visitor.connection, "sign-ins")
    players, here = visitor.players, visitor.player
    owner, code = await players.owner(request.code)
    if here and here.id == owner.id:
        return protocol.SignedIn(name=owner.name, done=True)
    games = await players.count_tables(here.id) if here else 0
    in_doubt = here is not None and (games > 0 or len(await players.devices(here.id)) > 1)
    if request.looking or (in_doubt and request.same_person is None):
        question = _question(visitor, games) if in_doubt else ""
        return protocol.SignedIn(name=owner.name, done=False, question=question)
    if in_doubt and not request.same_person:
        # A second guest takes the first one's place, and the browser's owner stays set aside.
        if visitor.set_aside:
            await players.sign_out(visitor.device)
        visitor.secret, visitor.set_aside = new_secret(), visitor.set_aside or str(visitor.secret)
    await players.sign_in(visitor.secret, code, device_label(visitor))
    return protocol.SignedIn(name=owner.name, done=True)


def _question(visitor: Visitor, games: int) -> str:
    words = visitor.words
    has = words.say_n("This device already has {n} game.", "This device already has {n} games.", games)
    named = words.say("It plays as {name}.", name=visitor.own_name) if visitor.own_name else ""
    return " ".join(filter(None, [has, named, words.say("Is that you?")]))


@router.post("/return", dependencies=KEEPS_COOKIES)
async def sign_in(
    request: SignIn, _: MaybePlayer, visitor: AnyVisitor, response: Response
) -> protocol.SignedIn:
    answer = await _sign_in(request, visitor)
    if answer.done:
        visitor.forget_cookies()
    visitor.remember(response)
    return answer


@router.post("/console/return")
async def sign_in_terminal(request: SignIn, _: MaybePlayer, visitor: AnyVisitor) -> protocol.SignedIn:
    """A terminal has one key for a server, so it cannot be lent."""
    return await _sign_in(request.model_copy(update={"same_person": request.same_person or None}), visitor)
