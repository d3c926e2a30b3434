/** Brings back the page that was asked for, once the site can show it. */

const ASK_EVERY_MS = 4000;

setInterval(async () => {
  // Without cookies, or this would use up a message that waits for the page.
  const asking = fetch(location.href, { method: "HEAD", credentials: "omit" });
  const answer = await asking.catch(() => null);
  if (answer && answer.status < 500) location.reload();
}, ASK_EVERY_MS);
