/** Brings back the page that was asked for, once the site can show it. */

const ASK_EVERY_MS = 4000;

setInterval(async () => {
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (answer && answer.status < 500) location.reload();
}, ASK_EVERY_MS);
