/** Nobody scrolls a projector, so a board that does not fit is shown a screenful at a time. */

const SHOWN_MS = 8000;
const OVERLAP = 0.85;

setInterval(() => {
  const isAtTheEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
  if (matchMedia("(min-width: 50rem)").matches) {
    scrollTo({ top: isAtTheEnd ? 0 : scrollY + OVERLAP * innerHeight, behavior: "smooth" });
  }
}, SHOWN_MS);
