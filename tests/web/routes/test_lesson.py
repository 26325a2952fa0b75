import pytest
from playwright.sync_api import expect

import spieltisch
from spieltisch.lessons import lesson_of
from tests.web.auditing import ZOOMED, overflow, small_targets, violations
from tests.web.browsing import DESKTOP, PHONE, live, type_command

NEXT_MARK = "#board .hinted:not([aria-pressed=true]) >> visible=true"


def tasks_of(game_id):
    return lesson_of(spieltisch.load(game_id).title).script.tasks


def arrive_at(page, move):
    page.wait_for_url(f"**move={move}")


def follow_the_marks(page):
    """Through whatever picks the step needs."""
    while (mark := page.locator(NEXT_MARK).first).get_attribute("data-step") is None:
        mark.click()
    mark.click()


@pytest.mark.parametrize(
    ("game_id", "device"),
    [("detonator", PHONE), ("twilight", DESKTOP), ("hera-and-zeus", DESKTOP), ("kafkas-halle", PHONE)],
)
def test_the_marks_lead_through_a_lesson_into_a_game_at_level_1(server, visit, game_id, device):
    page = live(visit(f"{server.url}/learn/{game_id}", **device))
    assert (violations(page), small_targets(page)) == ([], [])
    assert overflow(page) <= 0
    for number, task in enumerate(tasks_of(game_id), 1):
        assert page.text_content("#ask") == str(task.ask)
        if task.puzzle:
            assert page.locator(".hinted").count() == 0
            page.click("#show-me")
        follow_the_marks(page)
        arrive_at(page, number + 1)
    assert "Lesson complete" in page.inner_text("#status")
    page.click("#leave button")
    page.wait_for_url("**/tables/*")
    assert "level 1 bot" in page.text_content("#people")


@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_on_a_phone_a_lesson_opens_with_its_task_and_its_card_in_view(server, visit, game_id):
    page = live(visit(f"{server.url}/learn/{game_id}", locale="fr", **PHONE))
    expect(page.locator(NEXT_MARK).last).to_be_in_viewport(ratio=0.95)
    expect(page.locator("#ask")).to_be_in_viewport(ratio=1)


def test_a_lesson_by_typing_alone_keeps_the_focus_and_the_text_beside_the_field(server, visit):
    page = live(visit(f"{server.url}/learn/detonator", locale="de"))
    type_command(page, "hand")
    expect(page.locator("#answer")).to_contain_text("Deine Hand")
    for line in ("spiele 10", "1", "passen", "zünden: stapel an charlie", "könig"):
        type_command(page, line)
    expect(page.locator("#answer")).to_contain_text("Lektion geschafft")
    expect(page.locator("#announcer")).to_contain_text("Hand und Reserve leer: gewonnen!")
    expect(page.locator("#log")).to_contain_text("Charlie muss 6")
    expect(page.locator("#command-field")).to_be_focused()
    assert page.locator("[aria-live], [role=status], [role=alert], [role=log]").count() == 1
    assert violations(page) == []


def test_a_miss_and_a_refusal_change_nothing_and_back_goes_back(server, visit):
    page = live(visit(f"{server.url}/learn/detonator"))
    page.click("#board [data-step='play q']")
    expect(page.locator("#advice")).to_contain_text("you will need her next")
    page.click("#board [data-step='play 3']", force=True)
    expect(page.locator("#advice")).not_to_contain_text("need her")
    expect(page.locator("#status")).to_contain_text("Move 1 of 5")
    page.press("#board [data-step='play 10']", "Enter")
    arrive_at(page, 2)
    expect(page.locator("#advice")).to_be_hidden()
    assert page.evaluate("document.activeElement !== document.body")
    assert page.inner_text("#announcer").endswith(page.inner_text("#ask"))
    page.reload()
    live(page).click("#back")
    arrive_at(page, 1)
    assert page.locator(NEXT_MARK).get_attribute("data-step") == "play 10"


def test_the_menu_and_a_hotkey_take_steps(server, visit):
    page = live(visit(f"{server.url}/learn/hera-and-zeus?move=4"))
    page.keyboard.press("d")
    arrive_at(page, 5)
    page.click("#all-moves summary")
    for choice in ("place Io", "lane b", "slot 2"):
        page.click(f"#menu button:has-text('{choice}')")
        expect(page.locator(f"#menu button:has-text('{choice} ...')")).to_have_count(0)
    arrive_at(page, 6)


def test_the_others_moves_are_played_back_and_a_click_cuts_that_short(server, visit):
    page = live(visit(f"{server.url}/learn/detonator", reduced_motion="no-preference"))
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    follow_the_marks(page)
    expect(page.locator("#meanwhile")).to_contain_text("plays a 10")
    page.clock.run_for(1200)
    expect(page.locator("#meanwhile")).to_contain_text("Bravo plays a jack")
    page.click("#board [data-step='play q']", force=True)
    arrive_at(page, 2)


def test_skipping_leads_back_to_the_table_that_waits_and_is_remembered(server, visit):
    page = live(visit(f"{server.url}/learn/twilight"))
    page.click("#skip")
    page.wait_for_url("**/tables/*")
    table = page.url
    assert '"met_twilight": "true"' in page.get_attribute("body", "data-preferences")
    page.set_viewport_size(ZOOMED["viewport"])
    page.goto(f"{server.url}/learn/twilight?table={table.rpartition('/')[2]}")
    assert overflow(live(page)) <= 0
    type_command(page, "quit")
    page.wait_for_url(f"{table}*")


def test_bad_requests_get_a_message(http):
    assert http.get("/learn/chess").status_code == 404
    assert http.get("/learn/twilight?move=0").status_code == 422
    assert "Lesson complete" in http.get("/learn/twilight?move=99").text
    assert "elsewhere" not in http.get("/learn/twilight", params={"table": "../elsewhere"}).text
    reply = http.post("/learn/twilight/command", json={"text": "1", "taken": ["play 10"]})
    assert (reply.status_code, reply.json()["message"]) == (422, "These are not the moves of this lesson.")


def test_a_card_reaches_the_page_only_once_the_learner_has_seen_it(http):
    steps = [task.step for task in tasks_of("twilight")]
    replies = [
        http.post("/learn/twilight/command", json={"text": step, "taken": steps[:done]}).text
        for done, step in enumerate(steps[:9])
    ]
    # Bravo holds it until the ninth move is answered.
    assert ["sun-purgatory" in reply for reply in replies] == [False] * 8 + [True]


def test_a_reload_keeps_the_move_that_the_learner_chose(server, visit):
    number = next(number for number, task in enumerate(tasks_of("detonator"), 1) if task.also)
    page = live(visit(f"{server.url}/learn/detonator?move={number}"))
    type_command(page, tasks_of("detonator")[number - 1].also[0])
    arrive_at(page, number + 1)
    log = page.inner_text("#log")
    page.reload()
    assert page.inner_text("#log") == log
    page.goto(f"{server.url}/learn/detonator?move={number + 1}")
    assert page.inner_text("#log") != log


def test_each_moment_and_the_slide_have_their_sounds(http):
    tasks = [task.step for task in lesson_of(spieltisch.load("detonator").title).script.tasks]
    move = next(number for number, step in enumerate(tasks) if step.startswith("detonate"))
    reply = http.post("/learn/detonator/command", json={"text": tasks[move], "taken": tasks[:move]}).json()
    assert len(reply["sounds"]) == len(reply["moments"]) + 1
    assert ["bomb" in sounds for sounds in reply["sounds"]] == [True] + [False] * len(reply["moments"])
