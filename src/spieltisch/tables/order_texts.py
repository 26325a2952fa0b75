"""Standing orders for responses in words: as they are typed, and as their owner is told them."""

from spieltisch.authoring.orders import ALLOW, ASK, VETO, Case
from spieltisch.core.errors import Phrase
from spieltisch.tables.table import Table
from spieltisch.text.commands import Answer, Refusal, SetOrders
from spieltisch.text.menu import tokens
from spieltisch.text.presenter import Presenter
from spieltisch.text.words import Words

ORDERS, UNTIL_TURN = Phrase("orders"), Phrase("allow until my turn")
USUAL, OFF = Phrase("orders usual"), Phrase("orders off")
ANSWER_WORDS = {ALLOW: Phrase("allow"), VETO: Phrase("veto"), ASK: Phrase("ask")}
ANSWER_TEXTS = {ALLOW: Phrase("Allow"), VETO: Phrase("Veto if I can"), ASK: Phrase("Ask me")}


def case_text(case: Case, presenter: Presenter) -> str:
    name = "" if case.about is None else presenter.names[case.about]
    return presenter.say(case.text.text, name=name, **case.text.values)


def order_lines(table: Table, seat: int, presenter: Presenter) -> list[str]:
    """For that seat's eyes only."""
    say, answers = presenter.say, table.seats[seat].order.answers or {}
    lines = [
        say("{name}: {text}", name=case_text(case, presenter), text=ANSWER_TEXTS[answers[case.key]])
        for case in table.cases(seat)
        if case.key in answers
    ]
    if lines:
        lines.insert(0, say("Your standing orders. The first that fits decides."))
    if table.passes_until_turn(seat):
        return [say("Until your next turn, everything is allowed."), *lines]
    return lines or [say("You have no standing orders.")]


def typed_orders(
    typed: list[str], table: Table, seat: int, presenter: Presenter
) -> SetOrders | Answer | Refusal:
    """The words after "orders": an answer and its cases, as often as needed."""
    words, cases = presenter.words, table.cases(seat)
    if not typed:
        return Answer([*order_lines(table, seat, presenter), *_how_to(table, seat, presenter)])
    known: dict[tuple[str, ...], Case | str] = {}
    for spell in (str, words.phrase):
        known |= {tuple(tokens(spell(case.word))): case for case in cases}
        known |= {tuple(tokens(spell(word))): answer for answer, word in ANSWER_WORDS.items()}
    answers: dict[str, str] = {}
    answer, used = None, True
    while typed:
        start = max((name for name in known if tuple(typed[: len(name)]) == name), key=len, default=())
        meant, typed = known.get(start), typed[len(start) :]
        if isinstance(meant, Case) and answer:
            if answer not in meant.answers:
                listed = ", ".join(words.phrase(ANSWER_WORDS[each]) for each in meant.answers)
                name = f'"{_word(meant, words)}"'
                return Refusal(
                    words.say("The order for {name} must be one of: {known}.", name=name, known=listed)
                )
            answers[meant.key], used = answer, True
        elif isinstance(meant, str) and used:
            answer, used = meant, False
        else:
            used = False
            break
    if used:
        return SetOrders(answers)
    return Refusal(words.say('Your orders are unchanged. "{word}" alone says how to type them.', word=ORDERS))


def _word(case: Case, words: Words) -> str:
    return words.phrase(case.word).lower()


def _how_to(table: Table, seat: int, presenter: Presenter) -> list[str]:
    words, say, cases = presenter.words, presenter.say, table.cases(seat)
    usual = table.order_book.usual
    example = (
        words.phrase(ORDERS)
        + " "
        + ", ".join(
            " ".join(
                [
                    words.phrase(ANSWER_WORDS[answer]),
                    *(_word(c, words) for c in cases if usual.get(c.key) == answer),
                ]
            )
            for answer in dict.fromkeys(usual.values())
        )
    )
    return [
        say(
            'For new orders, type "{word}", then "{allow}", "{veto}" or "{ask}", each with its cases.',
            word=ORDERS,
            **ANSWER_WORDS,
        ),
        *(say("{name}: {text}", name=_word(case, words), text=case_text(case, presenter)) for case in cases),
        say('"{word}" is short for "{example}".', word=USUAL, example=example),
        say('"{off}" ends all orders. "{word}" allows everything for one round.', off=OFF, word=UNTIL_TURN),
    ]
