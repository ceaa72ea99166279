// What every page does. Pages work without it, apart from these conveniences.

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // A site on plain HTTP has no navigator.clipboard.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else if (!document.execCommand("copy")) return;
  button.nextElementSibling.textContent = button.nextElementSibling.dataset.done;
});

// htmx leaves the page as it is when a request fails, which would look like success.
document.addEventListener("htmx:afterRequest", (event) => {
  if (event.detail.successful) document.getElementById("request-failed").hidden = true;
});
for (const name of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(name, () => (document.getElementById("request-failed").hidden = false));
}

// A poll's last answer reloads the page, which would cancel the link that was just clicked.
// A download looks like leaving too, so the pause ends.
{
  const PAUSE_MS = 20_000;
  let pausedUntil = 0;
  addEventListener("beforeunload", () => (pausedUntil = Date.now() + PAUSE_MS));
  addEventListener("pageshow", (event) => event.persisted && (pausedUntil = 0));
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    if (Date.now() < pausedUntil && event.target.matches('[hx-trigger^="every"]')) event.preventDefault();
  });
}
