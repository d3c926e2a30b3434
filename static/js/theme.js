/** Sets light or dark before the first paint, which a module would be too late for. */

try {
  const theme = JSON.parse(localStorage.getItem("theme") ?? "null");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // The system's choice stands.
}
