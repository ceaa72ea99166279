// Connects the editor's page to the session: every event acts on it, and then all is drawn and saved.
import { enableDragging } from "./dragging.js";
import { element, fill, Rows, words } from "./rows.js";
import { Saver } from "./saving.js";
import { matches, Session } from "./session.js";
import { Tree } from "./tree.js";

const DESTINATIONS_SHOWN = 6;
const OFFERS_SHOWN = 12;
const KEYS = {
  "Alt+ArrowUp": "up", "Alt+ArrowDown": "down", "Alt+ArrowLeft": "outdent", "Alt+ArrowRight": "indent",
  ArrowLeft: "fold", ArrowRight: "unfold", Enter: "startRenaming", F2: "startRenaming", Delete: "remove",
  Backspace: "remove", n: "nextDoubt", k: "confirm", m: "startMoving", h: "addHeading", a: "addStatement",
};
const STEPS = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity };

const part = (id) => document.getElementById(id);
const button = (name) => document.querySelector(`[data-do="${name}"]`);
const start = JSON.parse(part("start").textContent);
const session = new Session(new Tree(start.nodes), start);
const rows = new Rows(part("tree"), start.bloomLevels);
const saver = new Saver(words.save, session.tree, start.version, showSaving);
const nameOf = (code) => (code === null ? words.top : session.tree.get(code).text);

sessionStorage.removeItem("pasted list");

// Drawing

function showSaving(state, reason) {
  const fine = state === "saved" || state === "saving";
  part("saving").textContent = fine ? words[state] : words.unsaved;
  if (state === "saving") return;
  part("trouble").hidden = fine;
  part("trouble").querySelector("p").textContent = fine ? "" : (reason ?? words[state]);
  part("conflict").hidden = state !== "conflict";
}

function choice(text, action) {
  const made = element("button", "button small", text);
  made.addEventListener("click", () => act(action));
  return made;
}

const parentChoices = (codes) => codes.map((code) => choice(nameOf(code), () => session.moveUnder(code)));

function drawDestinations() {
  const query = part("destination").value.trim();
  const { tree, selected } = session;
  const found = query ? tree.nodes.filter((node) => matches(node, query) && tree.canHold(node.code, selected)) : [];
  const branchesFirst = found.toSorted((a, b) => tree.children(b.code).length - tree.children(a.code).length);
  const codes = branchesFirst.slice(0, DESTINATIONS_SHOWN).map((node) => node.code);
  part("destinations").replaceChildren(...parentChoices(query ? [...codes, null] : []));
}

function drawOffers() {
  const open = start.headings.filter(({ children }) => children.every((code) => session.tree.get(code)?.parent === null));
  const choices = open.slice(0, OFFERS_SHOWN).map(({ text, children }) => {
    const made = choice(fill(words.offer, text, children.length), () => session.addHeading(text, children));
    return Object.assign(made, { title: children.map(nameOf).join("\n") });
  });
  part("offers").hidden = !open.length;
  part("offers").lastElementChild.replaceChildren(...choices);
}

function drawPanel() {
  const { node, tree, selected, moving } = session;
  Object.assign(part("text"), { value: node.text }).dataset.code = node.code;
  part("levels").value = node.levels.length;
  part("pinned").checked = node.pinned;
  Object.assign(part("selection"), { hidden: selected.size < 2, textContent: fill(words.selected, selected.size) });
  part("doubt").hidden = !node.doubtful;
  part("alternatives").replaceChildren(...parentChoices(session.alternatives));
  part("destination").value = "";
  drawDestinations();
  const possible = {
    undo: session.past.length, redo: session.future.length, remove: selected.size < tree.nodes.length,
    up: tree.sibling(moving[0], -1), indent: tree.sibling(moving[0], -1),
    down: tree.sibling(moving.at(-1), 1), outdent: tree.get(moving[0]).parent,
    addHeading: tree.nodes.length < start.maxStatements, addStatement: tree.nodes.length < start.maxStatements,
  };
  for (const [name, can] of Object.entries(possible)) button(name).disabled = !can;
}

function draw() {
  const outline = session.rows;
  if (outline.length && !outline.some((row) => row.node.code === session.current)) {
    session.select((outline.find((row) => matches(row.node, session.query)) ?? outline[0]).node.code);
  }
  rows.draw(outline, session);
  part("no-match").hidden = outline.length > 0;
  if (!session.query && document.activeElement !== part("find")) part("find").value = "";
  const doubts = session.tree.nodes.filter((node) => node.doubtful).length;
  Object.assign(part("doubts"), { hidden: !doubts, textContent: fill(words.doubts, doubts) });
  drawPanel();
  drawOffers();
}

// Acting

// An action may return the field to go on in; otherwise the focus goes to the selected row.
function act(action, { focus = true } = {}) {
  const before = session.node;
  const field = action();
  draw();
  if (session.tree !== saver.wanted) saver.save(session.tree);
  if (session.current === before.code && session.node.parent !== before.parent) {
    part("announcement").textContent = fill(words.moved, nameOf(session.node.parent));
  }
  if (!focus) return;
  rows.get(session.current)?.focus({ preventScroll: true });
  rows.get(session.current)?.scrollIntoView({ block: "nearest" });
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
part("destination").addEventListener("input", drawDestinations);
part("destination").addEventListener("keydown", (event) => {
  const [first, second] = part("destinations").children;
  if (event.key === "Enter" && second) first.click();
  if (event.key === "Escape") act(() => {});
});
part("find").addEventListener("input", (event) => {
  act(() => (session.query = event.target.value.trim()), { focus: false });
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

draw();
