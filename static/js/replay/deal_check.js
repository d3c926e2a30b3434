/** "Check the deals". Its code is fetched only when it is asked for. */

import { all, byId, dialogById, fill, make } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { memory, page } from "../table/page.js";

export function bindDealCheck() {
  for (const button of all(document, "[data-check-deals]")) {
    button.addEventListener("click", async () => {
      dialogById("seal").showModal();
      const { verdict, sentences } = await check();
      byId("deal-check").dataset.verdict = verdict;
      fill(byId("deal-check"), ...sentences.map((sentence) => make("p", "", sentence)));
    });
  }
}

async function load() {
  const checker = await import("../fair/audit.js");
  const response = await fetch(`/tables/${page.code}/record.json`);
  return response.ok ? { checker, record: await response.json() } : null;
}

async function check() {
  const loaded = await load().catch(() => null);
  if (!loaded) {
    return { verdict: "unknown", sentences: [gettext("This could not be loaded. Try again.")] };
  }
  const { checker, record } = loaded;
  // The page said so before the game, and a record cannot claim it afterwards.
  const isShared = "sharedDeals" in byId("seal").dataset;
  if (isShared && record.secret === null) {
    const sealed = gettext("Others can still play these deals, so the secret is not revealed yet.");
    return { verdict: "unknown", sentences: [sealed] };
  }
  const known = memory();
  if (isShared) Object.assign(known, { nonce: "", nonceWasTaken: false });
  const mismatch = gettext("MISMATCH! These deals are not the ones that were promised.");
  try {
    const faults = checker.audit(record, known);
    if (isShared && record.nonces.some(Boolean)) {
      faults.push(gettext("These are not the deals that everybody got."));
    }
    if (faults.length) return { verdict: "mismatch", sentences: [mismatch, ...faults] };
    if (known.nonceWasTaken) return { verdict: "unknown", sentences: [whatWasChecked(known)] };
    const fair = ngettext(
      "✓ The shuffle of %(count)s round follows from the seal.",
      "✓ The shuffles of all %(count)s rounds follow from the seal.",
      record.rounds.length,
    );
    return { verdict: "fair", sentences: [fair, whatWasChecked(known, isShared)] };
  } catch {
    // A record that cannot be replayed counts as a wrong one.
    return { verdict: "mismatch", sentences: [mismatch] };
  }
}

/**
 * @param {import("../table/page.js").Memory} known
 * @param {boolean} isShared
 */
function whatWasChecked(known, isShared = false) {
  if (!known.glimpses)
    return gettext("This browser did not play the game, so it could check only the record.");
  if (isShared) return gettext("These are the deals that everybody got, and your cards match.");
  if (known.nonceWasTaken) {
    return gettext(
      "Your cards match, but this browser's share of the shuffle was not used. That is right only if you first opened the table on another device.",
    );
  }
  return gettext("This browser's share of the shuffle was used, and your cards match.");
}
