"""The permits, as stamped forms. They fit the sleeves of common playing cards."""

from spieltisch.authoring.paper import Caption, Piece
from spieltisch.games.kafkas_halle.paper.art import box, picture, stroke
from spieltisch.games.kafkas_halle.paper.hall import barrier_letter
from spieltisch.games.kafkas_halle.rules.cards import DARK, LIGHT, PERMITS, cards_in, copies
from spieltisch.games.kafkas_halle.text.names import CATEGORY_NAMES, EFFECTS, action_count, card_name
from spieltisch.text.words import Words

WIDTH, HEIGHT = 60, 84
# The paper and the print of each category, as in the browser.
COLOURS = (("#f1f5e6", "#245c40"), ("#eaf2f5", "#21507f"), ("#fbf1d6", "#84470a"), ("#f8eded", "#6c2f66"))
RED, GOLD, SLATE = "#a3241a", "#f2c14e", "#57636a"
SIGN_LEFT, SIGN_TOP, SIGN = 17, 16.5, 26
# Where the barriers' letter stands in their sign.
LETTERS = {LIGHT: (30, 22), DARK: (36.5, 29.5)}


def deck(heap: int, words: Words) -> list[Piece]:
    return [_permit(words, card, copies(heap, card)) for card in cards_in(heap)]


def _permit(words: Words, card: int, in_all: int) -> Piece:
    name, category, _, cost = PERMITS[card]
    tint, colour = COLOURS[category]
    art = [
        box(3, 3, 54, 78, tint, stroke=colour, stroke_width=0.4),
        box(3, 3, 54, 9.5, colour),
        stroke("M4.5 14H55.5", colour, 0.7, "0.6 0.9"),
        *(_guilloche(angle, _between(tint, colour, 0.16)) for angle in range(0, 180, 12)),
        picture("seal", 43, 31, 12.5, _between(tint, RED, 0.4)),
        picture(name, SIGN_LEFT, SIGN_TOP, SIGN, colour if cost else RED),
        # It shows in a fanned hand.
        picture(name, 4.6, 16, 7, colour if cost else RED),
        stroke("M5 71H55", colour, 0.25, "0.6 0.7"),
        f'<circle cx="8.6" cy="76" r="3.6" fill="{GOLD if cost else "#fff"}" stroke="{colour}"'
        ' stroke-width="0.5"/>',
    ]
    captions = [
        Caption(words.phrase(CATEGORY_NAMES[category]).upper(), (5, 3, 50, 9.5), 12, "#ffffff"),
        Caption(card_name(words, card), (4.5, 44.5, 51, 11), 12.5),
        Caption(words.phrase(EFFECTS[card]), (5, 55.5, 50, 14.5), 8.5, bold=False),
        Caption(str(cost), (5, 72, 7.2, 8), 13),
        Caption(action_count(words, cost).removeprefix(f"{cost} "), (12.5, 72, 20, 8), 8.5, bold=False),
        Caption(f"{in_all}×", (44, 72, 12, 8), 12, colour),
    ]
    if card in LETTERS:
        x, y = LETTERS[card]
        captions.append(Caption(barrier_letter(words, card), (x - 8, y - 8, 16, 16), 30, colour))
    return Piece(WIDTH, HEIGHT, "".join(art), captions)


def _guilloche(angle: int, colour: str) -> str:
    return (
        f'<ellipse rx="14.5" ry="8" transform="translate(30 29.5) rotate({angle})" fill="none"'
        f' stroke="{colour}" stroke-width="0.2"/>'
    )


def _between(one: str, other: str, share: float) -> str:
    """Mixed here, since some printers turn a page with transparency into pixels."""
    parts = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(low + (high - low) * share) for low, high in parts).hex()


def back() -> Piece:
    """Far from the edge, so that a printer's slip marks no card."""
    art = [
        box(6, 6, 48, 72, "#e4e6e3", stroke=SLATE, stroke_width=1.2),
        box(9, 9, 42, 66, stroke=SLATE, stroke_width=0.6, stroke_dasharray="1.2 1.2"),
        picture("seal", 13, 25, 34, SLATE),
    ]
    return Piece(WIDTH, HEIGHT, "".join(art))
