"""A notification in words. It is made from the list of games, which holds no card and no chat."""

from spieltisch.storage.players.outbox import Delivery
from spieltisch.tables.notes import JOINED, NOTE_TEXTS
from spieltisch.tables.notifications import GAME_OVER, YOUR_TURN, News
from spieltisch.tables.summary import Listing
from spieltisch.text.seats import HUMAN
from spieltisch.text.words import Words, isolated, language_of
from spieltisch.web.render.my_games import GameLine, game_lines


def notification(delivery: Delivery) -> dict[str, str] | None:
    """As static/app/worker.js takes it. None if nothing of the news still holds."""
    words = Words(language_of(delivery.language) or "en")
    for line in game_lines(Listing([delivery.table], None), words):
        news = sorted(delivery.news, key=lambda one: one.kind != JOINED)
        if body := " ".join(filter(None, (_sentence(one, line, words) for one in news))):
            title = f"{line.game} · {line.company}"
            return {"title": title, "body": body, "lang": words.language, "tag": line.table.id}
    return None


def _sentence(news: News, line: GameLine, words: Words) -> str:
    table = line.table
    if table.summary.outcome:
        return f"{words.say('The game is over.')} {line.state}." if news.kind == GAME_OVER else ""
    if news.seat is not None and table.seats[news.seat].kind == HUMAN:
        return words.say(NOTE_TEXTS[JOINED].text, name=isolated(table.names(words)[news.seat]))
    return words.say("It is your turn.") if news.kind == YOUR_TURN and table.summary.your_turn else ""
