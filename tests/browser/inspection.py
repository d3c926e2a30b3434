"""What a designer and an accessibility checker would object to on a page."""

from tests.servers import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"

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


async def clashes(player, *selectors):
    """The parts that overlap each other or leave the window."""
    await player.page.evaluate("new Promise((r) => requestAnimationFrame(() => setTimeout(r)))")
    return await player.page.evaluate(_CLASHES, selectors)


async def scrolls_sideways(player):
    width = player.page.viewport_size["width"]
    return await player.page.evaluate("document.documentElement.scrollWidth") > width


async def barriers(player):
    """axe-core's serious and critical findings."""
    if not await player.page.evaluate("'axe' in window"):
        await player.page.evaluate(AXE.read_text())
    found = await player.page.evaluate(
        "axe.run({preload: false}).then((result) => result.violations)"
    )
    return [
        f"{player.page.url}: {each['id']}: {node['html'][:120]} {node['failureSummary']}"
        for each in found
        if each["impact"] in ("serious", "critical")
        for node in each["nodes"]
    ]
