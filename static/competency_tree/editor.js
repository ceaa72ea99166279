// Connects the editor's page to the session: every event acts on it, and then all is drawn and saved.
import { enableDragging } from "./dragging.js";
import { fill, part, words } from "./elements.js";
import { Saver } from "./saving.js";
import { Session } from "./session.js";
import { Tree } from "./tree.js";
import { showSaving, View } from "./view.js";

const KEYS = {
  "Alt+ArrowUp": "up", "Alt+ArrowDown": "down", "Alt+ArrowLeft": "outdent", "Alt+ArrowRight": "indent",
  ArrowLeft: "fold", ArrowRight: "unfold", Enter: "startRenaming", F2: "startRenaming", Delete: "remove",
  Backspace: "remove", n: "nextDoubt", k: "confirm", m: "startMoving", h: "addHeading", a: "addStatement",
};
const STEPS = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity };

const start = JSON.parse(part("start").textContent);
const session = new Session(new Tree(start.nodes), start);
const view = new View(session, start, act);
const saver = new Saver(words.save, session.tree, start.version, showSaving);

sessionStorage.removeItem("pasted list");

// Acting

// An action may return the field to go on in; otherwise the focus goes to the selected row.
function act(action, { focus = true } = {}) {
  const before = session.node;
  const field = action();
  view.draw();
  if (session.tree !== saver.wanted) saver.save(session.tree);
  if (session.current === before.code && session.node.parent !== before.parent) {
    part("announcement").textContent = fill(words.moved, view.nameOf(session.node.parent));
  }
  if (!focus) return;
  view.focusSelected();
  if (field instanceof HTMLElement) {
    field.focus();
    field.select();
  }
}

const commands = {
  startRenaming: () => part("text"),
  startMoving: () => part("destination"),
  addHeading() {
    session.addHeading(words.newHeading);
    return part("text");
  },
  addStatement() {
    session.addStatement(words.newStatement);
    return part("text");
  },
  keepMine: () => saver.overwrite(),
  takeTheirs() {
    removeEventListener("beforeunload", warnIfUnsaved);
    location.reload();
  },
};
const run = (name) => act(() => (commands[name] ? commands[name]() : session[name]()));
const commitText = () => session.rename(part("text").dataset.code, part("text").value);

part("editor").addEventListener("click", (event) => {
  const name = event.target.closest("[data-do]")?.dataset.do;
  if (name) run(name);
});

part("tree").addEventListener("click", (event) => {
  const code = event.target.closest(".node")?.dataset.code;
  if (!code) return;
  act(() => {
    if (event.shiftKey) return session.selectUpTo(code);
    if (event.ctrlKey || event.metaKey) return session.toggle(code);
    session.select(code);
    if (event.target.matches("[aria-expanded] > .fold")) return session.folded.delete(code) || session.folded.add(code);
    return event.detail === 2 && part("text");
  });
});

part("tree").addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey) return;
  const key = (event.altKey ? "Alt+" : "") + (event.key.length === 1 ? event.key.toLowerCase() : event.key);
  if (key in KEYS) run(KEYS[key]);
  else if (key in STEPS) act(() => session.step(STEPS[key], event.shiftKey));
  else if (/^[1-9]$/.test(key)) act(() => session.takeAlternative(key - 1));
  else return;
  event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  const name = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key?.toLowerCase()];
  if (!name || !(event.ctrlKey || event.metaKey) || event.target.matches("textarea, [type=search]")) return;
  event.preventDefault();
  run(name);
});

part("text").addEventListener("change", () => act(commitText, { focus: false }));
part("text").addEventListener("keydown", (event) => {
  if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
  event.preventDefault();
  act(event.key === "Enter" ? commitText : () => {});
});
part("destination").addEventListener("input", () => view.drawDestinations());
part("destination").addEventListener("keydown", (event) => {
  const [first, second] = part("destinations").children;
  if (event.key === "Enter" && second) first.click();
  if (event.key === "Escape") act(() => {});
});
part("find").addEventListener("input", (event) => {
  act(() => (session.query = event.target.value.trim()), { focus: false });
  view.showTop();
});
part("find").addEventListener("keydown", (event) => event.key === "Enter" && act(() => {}));
part("levels").addEventListener("change", (event) => {
  act(() => session.setLevels(Number(event.target.value)), { focus: false });
});
part("pinned").addEventListener("change", (event) => act(() => session.pin(event.target.checked), { focus: false }));

enableDragging(part("tree"), {
  begin: (code) => session.selected.has(code) || act(() => session.select(code), { focus: false }),
  mayDrop: (code) => session.tree.canHold(code, session.selected),
  drop: (code, zone) => act(() => {
    const firstChild = session.isOpen(code) && session.tree.children(code)[0];
    if (zone === "under") session.moveUnder(code);
    else if (zone === "after" && firstChild) session.moveBeside(firstChild.code, "before");
    else session.moveBeside(code, zone);
  }),
});

// Leaving

function warnIfUnsaved(event) {
  commitText();
  if (session.tree === saver.stored) return;
  saver.save(session.tree);
  event.preventDefault();
}
addEventListener("beforeunload", warnIfUnsaved);

// Publishing, downloads and generation must see the last edit, so they wait for it.
document.addEventListener("click", async (event) => {
  const way = event.target.closest("a[href], form button");
  if (!way || !saver.isBehind) return;
  event.preventDefault();
  await saver.save();
  if (!saver.isBehind) way.click();
});

view.draw();
