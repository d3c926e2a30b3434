/** Turning notices on and off in this browser. Permission is asked for only on a tap. */
import { setText, targetOf } from "./dom.js";
import { gettext } from "./i18n.js";
import { say, tryToPost } from "./quiet_forms.js";
import { recall, remember } from "./storage.js";

const RENEWED_EVERY_MS = 60 * 60 * 1000;

export function bindPush() {
  const { login } = document.body.dataset;
  if (!login) return;
  show();
  document.addEventListener("click", async (event) => {
    const button = targetOf(event, "[data-turns-notices]");
    if (!button) return;
    const wantsThem = button.dataset.turnsNotices === "on";
    const { then } = button.dataset;
    const problem =
      (await (wantsThem ? turnNoticesOn() : turnNoticesOff())) ||
      (then ? await tryToPost(then) : "");
    if (then) button.hidden = !problem;
    say(button, problem || (wantsThem ? gettext("You will get a notice.") : ""), Boolean(problem));
  });
  // The server forgets a subscription when its login ends, and a browser may replace one.
  const last = recall("notices renewed", { login: "", at: 0 });
  const isDue = last.login !== login || Date.now() - last.at > RENEWED_EVERY_MS;
  // The page of notices says whether they are on, so it always makes sure.
  if (areOn() && (isDue || document.getElementById("no-notices"))) renew();
}

async function renew() {
  if (await subscribe()) document.documentElement.dataset.notices = "off";
}

function obstacle() {
  if (!isSecureContext) return gettext("Notices need a site with HTTPS, and this one has none.");
  if (!("PushManager" in window && "Notification" in window && "serviceWorker" in navigator)) {
    return "standalone" in navigator
      ? gettext("On an iPhone or iPad, first add this site to the home screen, and open it there.")
      : gettext("This browser cannot show notices. Open the site in your usual one.");
  }
  return Notification.permission === "denied"
    ? gettext("Notices from this site are blocked. Allow them in the browser's settings.")
    : "";
}

function areOn() {
  return !obstacle() && Notification.permission === "granted" && recall("notices", false);
}

function show() {
  document.documentElement.dataset.notices = obstacle() ? "impossible" : areOn() ? "on" : "off";
  const reason = document.getElementById("no-notices");
  if (reason) setText(reason, obstacle());
}

/** @returns {Promise<string>} why that failed, if it did */
export async function turnNoticesOn() {
  const isAllowed = !obstacle() && (await Notification.requestPermission()) === "granted";
  const problem = isAllowed
    ? await subscribe()
    : obstacle() || gettext("Without your permission there are no notices.");
  remember("notices", !problem);
  show();
  return problem;
}

async function turnNoticesOff() {
  const problem = await tryToPost("/notices/unsubscribe/");
  if (problem) return problem;
  remember("notices", false);
  show();
  // Otherwise the service worker would renew it, when the browser replaces it.
  const registration = await navigator.serviceWorker.getRegistration();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
  return "";
}

async function subscribe() {
  const made = await subscription().catch(() => null);
  if (!made) return gettext("The browser could not turn notices on. Try again.");
  const body = new FormData();
  for (const [name, value] of Object.entries({ endpoint: made.endpoint, ...made.toJSON().keys }))
    body.set(name, value);
  const problem = await tryToPost("/notices/subscribe/", body);
  if (problem) return problem;
  remember("notices renewed", { login: document.body.dataset.login, at: Date.now() });
  return "";
}

async function subscription() {
  await navigator.serviceWorker.register(`/service-worker.js?${document.documentElement.lang}`);
  const { pushManager } = await navigator.serviceWorker.ready;
  const { key } = await (await fetch("/notices/key.json")).json();
  // A browser refuses a second key, and the site's changes with its secret key.
  if (recall("push key", key) !== key) await (await pushManager.getSubscription())?.unsubscribe();
  remember("push key", key);
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}
