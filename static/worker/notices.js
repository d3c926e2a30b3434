/** The service worker. It shows notices and a page for when there is no network, and caches nothing. */
const worker = /** @type {ServiceWorkerGlobalScope & {site: Record<string, string>}} */ (
  /** @type {unknown} */ (self)
);

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("push", (event) => {
  const { title, body, tag, path } = event.data?.json() ?? {};
  const options = { body, tag, icon: worker.site.icon, data: path };
  event.waitUntil(worker.registration.showNotification(title, options));
});

// A browser may replace a subscription while no page of the site is open.
worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain()));

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(showPage(new URL(event.notification.data, location.origin).href));
});

worker.addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate" || event.request.method !== "GET") return;
  const html = { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } };
  event.respondWith(fetch(event.request).catch(() => new Response(worker.site.offlinePage, html)));
});

async function subscribeAgain() {
  const { key, csrf_token: token } = await (await fetch("/notices/key.json")).json();
  const wanted = { userVisibleOnly: true, applicationServerKey: key };
  const made = await worker.registration.pushManager.subscribe(wanted);
  const body = new URLSearchParams({ endpoint: made.endpoint, ...made.toJSON().keys });
  const headers = { "X-CSRFToken": token, Accept: "application/json" };
  await fetch("/notices/subscribe/", { method: "POST", headers, body });
}

/** @param {string} address */
async function showPage(address) {
  const pages = await worker.clients.matchAll({ type: "window" });
  const open = pages.find((page) => page.url === address);
  await (open ? open.focus() : worker.clients.openWindow(address));
}
