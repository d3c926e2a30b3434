/** "Invite": the dialog with the table's link, friends and recent opponents. */

import { byId, targetOf } from "../../dom.js";
import { load } from "../../fragments.js";
import { gettext } from "../../i18n.js";
import { say } from "../../quiet_forms.js";

const link = () => /** @type {HTMLInputElement} */ (byId("link"));

export function bindInvite() {
  const holder = byId("invite-content");
  holder.classList.toggle("cannot-share", !navigator.share);
  document.addEventListener("click", async (event) => {
    if (targetOf(event, '[data-opens="invite"]')) {
      say(holder, "");
      load(holder);
    } else if (targetOf(event, "#copy-link")) {
      say(holder, (await copyLink()) ? gettext("Copied.") : gettext("Copy the link by hand."));
    } else if (targetOf(event, "#share-link")) {
      // It also rejects when the player just changes their mind.
      navigator.share({ title: document.title, url: link().value }).catch(() => {});
    }
  });
}

async function copyLink() {
  link().select();
  try {
    await navigator.clipboard.writeText(link().value);
    return true;
  } catch {
    // The clipboard API is missing over plain HTTP, as on a home network.
    return document.execCommand("copy");
  }
}
