"""What a designer and an accessibility checker would object to on a page."""

from tests.browser.player import NEXT_FRAME, SCREENS
from tests.servers import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"

ON_THE_FELT = (
    ".bar > *",
    ".seat__cards .card",
    ".seat__plate",
    ".seat__arrow",
    ".seat__note",
    ".pile",
    ".piles__state",
    ".prompt",
    "#close",
    "#hint",
    "#hand .card",
    ".tools > *",
)
IN_THE_OUTCOME = (".outcome__head", "#outcome .hand", ".outcome__foot")

# What a browser's own bars leave of a small phone and of a laptop.
_SHORT = {
    "short": {"width": 360, "height": 560},
    "short and sideways": {"width": 667, "height": 340},
}
_LAPTOP = {"laptop": {"width": 1366, "height": 650}}
_SCREENS = {name: screen["viewport"] for name, screen in SCREENS.items()}
WINDOWS = _SCREENS | _SHORT | _LAPTOP
WINDOWS_FOR_CROWDS = _SCREENS | _LAPTOP | {"tall laptop": {"width": 1280, "height": 810}}
# The window with the least room in each of the table's layouts: upright, sideways and wide.
TIGHTEST = _SHORT | _LAPTOP
TIGHTEST_FOR_CROWDS = {name: _SCREENS[name] for name in ("small", "small-sideways")} | _LAPTOP

# A closed list never scrolls, so it is compared with the width that it would take by itself.
_SQUEEZED = """(elements) => elements.filter((element) => {
  if (!element.matches("select")) return element.scrollWidth > element.clientWidth;
  const width = element.offsetWidth;
  Object.assign(element.style, { flex: "none", width: "auto" });
  return element.offsetWidth > width;
}).map((element) => element.outerHTML.slice(0, 80))"""
# Each rule has one impact, so those that cannot give a serious finding need not run.
_RUN_AXE = """(only) => axe.run({
  preload: false,
  resultTypes: ["violations"],
  runOnly: axe._audit.rules
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .filter(({ tags }) => !tags.some((tag) => axe._audit.tagExclude.includes(tag)))
    .filter(({ enabled }) => enabled)
    .map(({ id }) => id)
    .filter((id) => !only || only.includes(id)),
}).then((result) => result.violations)"""
_RULES_OF_COLOUR = ["color-contrast", "link-in-text-block"]
_CLASHES = """(selectors) => {
  const parts = selectors.flatMap((selector) => [...document.querySelectorAll(selector)]
    .filter((element) => element.checkVisibility({ visibilityProperty: true }))
    .map((element) => ({ selector, element, box: element.getBoundingClientRect() })));
  const faults = [];
  for (const [index, { selector, element, box }] of parts.entries()) {
    if (box.left < 0 || box.top < 0 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1)
      faults.push(`${selector} is cut off`);
    for (const other of parts.slice(0, index)) {
      const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
      const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
      const isFanned = selector === other.selector && element.matches(".card");
      if (across > 1 && down > 1 && !isFanned)
        faults.push(`${selector} overlaps ${other.selector}`);
    }
  }
  return [...new Set(faults)];
}"""
# What a box that scrolls, or a sheet's fixed head and foot, hides is not found at its own place.
_IN_SIGHT = """(elements) => elements.filter((element) => {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [top + 2, top + height - 2].every((y) =>
    element.contains(document.elementFromPoint(left + width / 2, y)));
}).length"""


async def in_sight(player, selector):
    """How many of these can be seen from top to bottom, without scrolling."""
    await player.page.evaluate(NEXT_FRAME)
    return await player(selector).evaluate_all(_IN_SIGHT)


async def clashes(player, *selectors):
    """The parts that overlap each other or leave the window."""
    await player.page.evaluate(NEXT_FRAME)
    return await player.page.evaluate(_CLASHES, selectors)


async def in_windows(player, windows, measure):
    """What `measure` finds, by window, for the windows in which it finds something."""
    found = {}
    for name, size in windows.items():
        await player.page.set_viewport_size(size)
        await player.page.evaluate(NEXT_FRAME)
        found[name] = await measure(player)
    return {name: each for name, each in found.items() if each}


async def clashes_in(player, windows, *selectors):
    return await in_windows(player, windows, lambda _: clashes(player, *selectors))


async def squeezed(player, selector):
    return await player(selector).filter(visible=True).evaluate_all(_SQUEEZED)


async def scrolls_sideways(player):
    width = player.page.viewport_size["width"]
    return await player.page.evaluate("document.documentElement.scrollWidth") > width


async def barriers(player, only=None):
    """axe-core's serious and critical findings."""
    if not await player.page.evaluate("'axe' in window"):
        await player.page.evaluate(AXE.read_text())
    return [
        f"{player.page.url}: {each['id']}: {node['html'][:120]} {node['failureSummary']}"
        for each in await player.page.evaluate(_RUN_AXE, only)
        for node in each["nodes"]
    ]


async def barriers_in_both_themes(player):
    """The dark theme changes only colours."""
    found = await barriers(player)
    await player.page.emulate_media(color_scheme="dark")
    found += [f"dark: {each}" for each in await barriers(player, _RULES_OF_COLOUR)]
    await player.page.emulate_media(color_scheme="light")
    return found
