/** What every page does: the theme, the menu, dialogs and live parts. */

import { all, dialogById, targetOf } from "./dom.js";
import { bindForms } from "./forms.js";
import { keepLive } from "./fragments.js";
import { bindLinks } from "./links.js";
import { bindPush } from "./push.js";
import { remember } from "./storage.js";
import { showTimes } from "./times.js";

const root = document.documentElement;

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  remember("theme", root.dataset.theme);
}

document.addEventListener("click", (event) => {
  if (targetOf(event, "[data-switch-theme]")) switchTheme();
  targetOf(event, "[data-puts-aside]")?.closest(".popup")?.remove();
  const opens = targetOf(event, "[data-opens]")?.dataset.opens;
  if (opens) dialogById(opens).showModal();
  // A dialog's content has its own box, so only the backdrop hits the dialog itself.
  if (event.target instanceof HTMLDialogElement) event.target.close();
  for (const menu of all(document, "details.menu[open]")) {
    if (menu !== targetOf(event, "details.menu")) menu.removeAttribute("open");
  }
});
keepLive();
bindForms();
bindLinks();
bindPush();
// A live part has become the way on, as when a seat is handed back.
document.addEventListener("swapped", () => all(document, "a[data-go]")[0]?.click());
showTimes(document);
for (const form of document.forms) if ("submitAtOnce" in form.dataset) form.submit();
