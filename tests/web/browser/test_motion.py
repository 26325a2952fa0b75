"""The attributes with which a board times and aims what moves."""

import pytest

from tests.web.browsing import open_page

# Draws a region twice, and tells of the animations that this starts, by what they move.
REDRAW = """async ([before, after]) => {
  const { morph } = await import("/static/board/morph.js");
  const region = document.getElementById("region");
  morph(region, before);
  for (const animation of document.getAnimations()) animation.cancel();
  morph(region, after);
  const top = (id) => document.getElementById(id)?.getBoundingClientRect().top;
  const moving = document.getAnimations().map(({ effect }) => [
    effect.target.dataset.fly,
    { delay: effect.getTiming().delay, end: effect.getKeyframes().at(-1).translate },
  ]);
  const queued = [...region.querySelectorAll("[data-queued]")];
  const queue = queued.map((each) => each.style.getPropertyValue("--queued"));
  return { moving: Object.fromEntries(moving), queue, line: top("far") - top("near") };
}"""
PLACES = '<div id="near">near</div><div id="far"{}>far</div>'


@pytest.fixture(scope="module")
def redraw(browser, server):
    page = open_page(browser, f"{server.url}/games/detonator/rules", reduced_motion="no-preference")
    page.evaluate(
        """() => { document.body.innerHTML = '<div id="region"></div><div id="overlay"></div>'; }"""
    )
    yield lambda before, after: page.evaluate(REDRAW, [before, after])
    page.context.close()


def test_only_a_new_thing_waits_for_its_delay(redraw):
    old, new = (
        f'<div id="{name}" data-fly="{name}" data-from="near" data-delay="900">x</div>'
        for name in ("old", "new")
    )
    moving = redraw(old + PLACES.format(""), PLACES.format("") + old + new)["moving"]
    assert {name: each["delay"] for name, each in moving.items()} == {"old": 0, "new": 900}


@pytest.mark.parametrize(("takes", "lines_up"), [("other", 2), ("other card", 1)])
def test_a_thing_leaves_for_whatever_takes_it_rather_than_for_its_own_goal(redraw, takes, lines_up):
    card = '<div id="card" data-fly="card" data-to="near">x</div>'
    found = redraw(PLACES.format("") + card, PLACES.format(f' data-takes="{takes}"'))
    rise = float(found["moving"]["card"]["end"].split()[1].removesuffix("px"))
    assert rise == pytest.approx(-lines_up * found["line"], abs=1)


def test_things_that_appear_together_are_queued_without_those_that_were_there(redraw):
    first, second, third = (f'<div id="duel-{n}" data-queued>x</div>' for n in range(3))
    assert redraw(first, first + second + third)["queue"] == ["0", "0", "1"]
