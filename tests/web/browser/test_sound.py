from playwright.sync_api import expect

import spieltisch
from spieltisch.lessons import lesson_of
from spieltisch.text.narrator import Sound
from tests.web.browsing import live, type_command
from tests.web.positions import begun

# Each sound's peak, and the last second at which it is above -54 dB.
MEASURE = """async () => {
  const { SOUNDS, synthesise } = await import("/static/board/synth.js");
  const measured = {};
  for (const name in SOUNDS) {
    const audio = new OfflineAudioContext(1, 2 * 44100, 44100);
    synthesise(audio, name, 0);
    const levels = (await audio.startRendering()).getChannelData(0).map(Math.abs);
    const last = levels.findLastIndex((level) => level > 0.002);
    measured[name] = [levels.reduce((a, b) => Math.max(a, b)), last / 44100];
  }
  return measured;
}"""
# Stands in for the synthesiser, and notes what would be heard.
LISTENER = """Object.assign(window, { heard: [], contexts: [], latest: 0 });
window.AudioContext = class extends AudioContext { constructor() { super(); contexts.push(this) } };
export function synthesise(audio, name, time) { heard.push(name); latest = time }"""
# By the clock of the sounds themselves, which stands still until they are unlocked.
ANOTHER_MAY_START = "() => contexts[0]?.currentTime > latest + 0.25"


def listening(visit, url, secret=None):
    page = visit("about:blank", secret)
    page.route("**/synth.js", lambda route: route.fulfill(body=LISTENER, content_type="text/javascript"))
    page.goto(url)
    return live(page)


def hear(page, *names):
    """Waits for exactly these sounds since the last ones, and then until another may start."""
    page.wait_for_function("(count) => heard.length >= count", arg=len(names))
    page.wait_for_function(ANOTHER_MAY_START)
    assert page.evaluate("heard.splice(0)") == list(names)


def switch_sounds(page, on):
    page.click("[data-open=settings]")
    page.get_by_role("checkbox", name="Sounds").set_checked(on)
    page.keyboard.press("Escape")


def test_every_sound_is_short_and_neither_clips_nor_is_silent(server, visit):
    measured = visit(server.url).evaluate(MEASURE)
    assert measured.keys() == {*Sound, "turn", "end"}
    for name, (peak, seconds) in measured.items():
        assert 0.1 < peak < 0.7, name
        assert 0.03 < seconds < (0.1 if name == "card" else 1.1), name


def test_a_table_sounds_by_the_stored_switch_and_its_icon_shows_the_turn(server, visit):
    url, secrets = server.prepare(begun(spieltisch.load("kafkas-halle")), ["human"] * 2)
    first, second = live(visit(url, secrets[0])), listening(visit, url, secrets[1])
    second.context.add_cookies([{"name": "spieltisch_sound", "value": "true", "url": server.url}])
    second.reload()
    live(second).keyboard.press("x")
    icon = second.locator("link[rel=icon]")
    expect(icon).to_have_attribute("href", "/static/shared/icon.svg")
    hear(second)
    type_command(first, "redraw")
    hear(second, "card", "turn")
    expect(icon).to_have_attribute("href", "/static/table/my-turn.svg")
    assert second.request.get(server.url + icon.get_attribute("href")).ok

    burst = """async () => {
        const { play } = await import("/static/board/sound.js");
        for (let n = 0; n < 50; n++) play(["card", "capture"]);
    }"""
    second.evaluate(burst)
    hear(second, "capture", "capture")
    assert second.evaluate("contexts.length") == 1
    switch_sounds(second, False)
    second.evaluate(burst)
    hear(second)


def test_a_lesson_sounds_to_its_end(server, visit):
    tasks = lesson_of(spieltisch.load("detonator").title).script.tasks
    page = listening(visit, f"{server.url}/learn/detonator?move={len(tasks)}")
    switch_sounds(page, True)
    hear(page, "turn")
    type_command(page, tasks[-1].step)
    hear(page, "card", "end")
    expect(page.locator("#tips li")).to_have_count(3)
