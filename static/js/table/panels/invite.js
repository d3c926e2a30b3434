/** "Invite": the dialog with the table's link, friends and recent opponents. */
import { byId, targetOf } from "../../dom.js";
import { load } from "../../fragments.js";
import { say } from "../../quiet_forms.js";

export function bindInvite() {
  const holder = byId("invite-content");
  document.addEventListener("click", (event) => {
    if (!targetOf(event, '[data-opens="invite"]')) return;
    say(holder, "");
    load(holder);
  });
}
