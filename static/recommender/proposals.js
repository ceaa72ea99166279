// A key presses the button that names it in aria-keyshortcuts. Ctrl+Enter saves a correction.

const OFF = "marking-shortcuts-off";
const toggle = document.getElementById("shortcuts");
if (toggle) {
  toggle.checked = !localStorage.getItem(OFF);
  toggle.addEventListener("change", () => localStorage.setItem(OFF, toggle.checked ? "" : "yes"));
}

// One decision a page: a second key must not act on a card that is about to go.
let leaving = false;
addEventListener("pageshow", () => (leaving = false));

document.addEventListener("keydown", (event) => {
  const withControl = event.ctrlKey || event.metaKey;
  if (withControl && event.key === "Enter") document.querySelector("form.card")?.requestSubmit();
  if (leaving || withControl || event.altKey || event.repeat || localStorage.getItem(OFF)) return;
  const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!button) return;
  leaving = true;
  button.click();
});
