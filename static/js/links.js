/** Passing a link on: by the phone's share sheet, the clipboard, or its QR code. */
import { all, targetOf } from "./dom.js";
import { gettext } from "./i18n.js";
import { say } from "./quiet_forms.js";

export function bindLinks() {
  document.documentElement.classList.toggle("cannot-share", !navigator.share);
  document.addEventListener("click", async (event) => {
    const holder = targetOf(event, ".share");
    if (!holder) return;
    const link = /** @type {HTMLInputElement} */ (all(holder, "input")[0]);
    const code = targetOf(event, ".share__code");
    if (code) code.ariaPressed = String(code.ariaPressed !== "true");
    else if (targetOf(event, "[data-copy]")) {
      say(holder, (await copy(link)) ? gettext("Copied.") : gettext("Copy the link by hand."));
    } else if (targetOf(event, "[data-share]")) {
      // It also rejects when the player just changes their mind.
      navigator.share({ text: holder.dataset.shareText, url: link.value }).catch(() => {});
    }
  });
}

/** @param {HTMLInputElement} link */
async function copy(link) {
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    return true;
  } catch {
    // The clipboard API is missing over plain HTTP, as on a home network.
    return document.execCommand("copy");
  }
}
