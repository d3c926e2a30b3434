/** What every page does: the theme, the menu, dialogs and live parts. */

import { all, dialogById, targetOf } from "./dom.js";
import { bindForms } from "./forms.js";
import { bindLinks } from "./links.js";
import { keepLive } from "./live_parts.js";
import { bindPush } from "./push.js";
import { recall, remember } from "./storage.js";
import { showTimes } from "./times.js";

// The second tap of two lands on the backdrop of the dialog that the first has opened.
const DOUBLE_TAP_MS = 400;

const root = document.documentElement;
let openedAt = 0;

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  remember("theme", root.dataset.theme);
}

const popupsPutAside = () => recall("popups put aside", /** @type {string[]} */ ([]));

/** @param {Element | null | undefined} button the popup that the nearest `data-once` names does not come back */
function putAside(button) {
  const name = button?.closest("[data-once]")?.getAttribute("data-once");
  if (name) remember("popups put aside", [name, ...popupsPutAside()].slice(0, 10));
  button?.closest(".popup")?.remove();
}

/** The notices are the same for every page, so those that this page shows itself are dropped. */
function dropNeedlessPopups() {
  for (const popup of all(document, ".popup")) {
    const isHere = popup.dataset.notOn?.split(" ").includes(location.pathname);
    if (isHere || popupsPutAside().includes(popup.dataset.once ?? "")) popup.remove();
  }
}

document.addEventListener("swapped", dropNeedlessPopups);
document.addEventListener("click", (event) => {
  if (targetOf(event, "[data-switch-theme]")) switchTheme();
  putAside(targetOf(event, "[data-puts-aside]"));
  const opens = targetOf(event, "[data-opens]")?.dataset.opens;
  if (opens) {
    dialogById(opens).showModal();
    openedAt = event.timeStamp;
  }
  // A dialog's content has its own box, so only the backdrop hits the dialog itself.
  if (event.target instanceof HTMLDialogElement && event.timeStamp - openedAt > DOUBLE_TAP_MS)
    event.target.close();
  for (const menu of all(document, "details.menu[open]")) {
    if (menu !== targetOf(event, "details.menu")) menu.removeAttribute("open");
  }
});
keepLive();
bindForms();
bindLinks();
bindPush();
// Follows a `data-go` link in a part that was loaded again, as when a seat is handed back.
document.addEventListener("swapped", () => all(document, "a[data-go]")[0]?.click());
showTimes(document);
for (const form of document.forms) if ("submitAtOnce" in form.dataset) form.submit();
