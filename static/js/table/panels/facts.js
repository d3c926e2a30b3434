/** About the table itself: whether it is rated, who watches, its club, and the Invite dialog. */

import { byId, dialogById, setText, targetOf } from "../../dom.js";
import { load } from "../../fragments.js";
import { gettext, ngettext } from "../../i18n.js";
import { say } from "../../quiet_forms.js";
import { notify } from "../notices.js";
import { memorize, memory } from "../page.js";
import { others, seriesText } from "../results/rematch.js";

/** @import { State } from "../protocol.js" */

const ANNOUNCED_MS = 8000;

/** @param {State} state */
export function showFacts({ view, before }) {
  const { table } = view;
  const unrated = table.pair_limit_reached
    ? gettext("Unrated: these players have met too often today")
    : gettext("Unrated");
  const watching = ngettext("%(count)s watching", "%(count)s watching", table.watching);
  const names = others(table.newcomers);
  const facts = [
    table.rated ? gettext("Rated") : unrated,
    table.watching > 0 && watching,
    names.length > 0 &&
      gettext("Waiting for the next game: %(names)s", { names: names.join(", ") }),
  ];
  const name = names.find((each) => before && !before.table.newcomers.includes(each));
  if (name && view.phase !== "over")
    notify(gettext("%(name)s has come, and will play in the next game.", { name }), ANNOUNCED_MS);
  setText(byId("table-facts"), facts.filter(Boolean).join(" · "));
  setText(byId("panel-series"), seriesText(view));
  if (table.pair_limit_reached && view.seq === 1) notify(byId("table-facts").textContent, 6000);
}

/**
 * Until the player has put it aside, or made their first discard.
 * @param {State} state
 */
export function showOtherRules({ view }) {
  const notice = document.getElementById("other-rules");
  if (!notice) return;
  const putAside = () => {
    notice.hidden = true;
    memorize({ knowsTheRules: true });
  };
  notice.onclick = (event) => targetOf(event, ".notice__dismiss") && putAside();
  const isBeginning = view.round === 1 && view.turn !== null && view.you !== null;
  notice.hidden = !isBeginning || view.table.practice || Boolean(memory().knowsTheRules);
  const hasPlayed = view.moves.some(({ seat, type }) => seat === view.you && type === "discard");
  if (hasPlayed && !notice.hidden) putAside();
}

export function bindInvite() {
  const holder = byId("invite-content");
  document.addEventListener("click", (event) => {
    if (!targetOf(event, '[data-opens="invite"]')) return;
    say(holder, "");
    load(holder);
  });
}

/** @param {State} state */
export function showInvite({ view: { table, phase, seq, you }, before }) {
  const isClosed =
    phase === "over" ? table.access !== "anyone" : table.access === "invited" || !table.watchable;
  const hasLink = you !== null && you === table.host && !table.practice && !table.shared_deals;
  // Nobody else can open such a table, so its own address would lead nowhere.
  const isOpenToAll = phase === "waiting" && table.access !== "invited";
  byId("open-invite").hidden = isClosed && !(hasLink || isOpenToAll);
  if (phase !== before?.phase && seq === 1) dialogById("invite").close();
}
