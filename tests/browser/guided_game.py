"""Going through the guided game with a finger."""

from playwright.async_api import expect

# By step: what a learner taps twice, or presses once.
RIGHT = [
    "#guide-next",
    "#discard",
    "12b",
    "#stock",
    "5o",
    "#discard",
    "#close",
    "#guide-next",
    "#discard",
    "6b",
    "#guide-next",
]
WRONG = {0: "#stock", 1: "#stock", 2: "6c", 3: "#discard", 4: "1o", 6: "4e", 8: "#stock", 9: "10e"}


async def is_at(learner, step):
    await expect(learner("#guide")).to_have_attribute("data-step", str(step))


async def play(learner, what):
    if what in ("#guide-next", "#close"):
        await learner(what).tap()
    else:
        await learner.tap(learner(what) if what.startswith("#") else learner.card(what), times=2)


async def go_through(learner, look):
    """With a wrong move at most steps. `look` is awaited with a name for each thing shown."""
    for step, right in enumerate(RIGHT):
        await is_at(learner, step)
        await look(f"{step:02}")
        if step in WRONG:
            hand = await learner.hand()
            await play(learner, WRONG[step])
            await learner(".guide--wrong, #notice:not(:empty)").first.wait_for()
            await is_at(learner, step)
            assert await learner.hand() == hand
            await look(f"{step:02}-wrong")
        await play(learner, right)
    await is_at(learner, len(RIGHT))
    await look("end")
