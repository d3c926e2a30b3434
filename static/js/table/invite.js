/** "Invite": sharing the table's link. */

import { byId, setText } from "../dom.js";
import { gettext } from "../i18n.js";

export function bindInvite() {
  const link = /** @type {HTMLInputElement} */ (byId("link"));
  byId("copy-link").addEventListener("click", async () => {
    link.select();
    // The clipboard API is missing over plain HTTP, as on a home network.
    const isCopied = await navigator.clipboard?.writeText(link.value).then(
      () => true,
      () => false,
    );
    const sentence =
      isCopied || document.execCommand("copy")
        ? gettext("Copied.")
        : gettext("Copy the link by hand.");
    setText(byId("link-note"), sentence);
  });
  byId("share-link").hidden = !navigator.share;
  byId("share-link").addEventListener("click", () => {
    // It also rejects when the player just changes their mind.
    navigator.share({ title: document.title, url: link.value }).catch(() => {});
  });
}
