// Draws a session: the outline, the panel beside it, and the proposed headings.
import { element, fill, part, words } from "./elements.js";
import { Rows } from "./rows.js";
import { matches } from "./session.js";

const DESTINATIONS_SHOWN = 6;
const OFFERS_SHOWN = 12;

const countDoubts = (nodes) => nodes.filter((node) => node.doubtful).length;

export function showSaving(state, reason) {
  const fine = state === "saved" || state === "saving";
  part("saving").textContent = fine ? words[state] : words.unsaved;
  if (state === "saving") return;
  part("trouble").hidden = fine;
  part("trouble").querySelector("p").textContent = fine ? "" : (reason ?? words[state]);
  part("conflict").hidden = state !== "conflict";
}

export class View {
  // `act` runs what a drawn button does.
  constructor(session, start, act) {
    Object.assign(this, { session, start, act, rows: new Rows(part("tree"), start.bloomLevels) });
  }

  nameOf = (code) => (code === null ? words.top : this.session.tree.get(code).text);

  draw() {
    const { session } = this;
    const outline = session.rows;
    if (outline.length && !outline.some((row) => row.node.code === session.current)) {
      session.select((outline.find((row) => matches(row.node, session.query)) ?? outline[0]).node.code);
    }
    this.rows.draw(outline, session);
    part("no-match").hidden = outline.length > 0;
    if (!session.query && document.activeElement !== part("find")) part("find").value = "";
    const doubts = countDoubts(session.tree.nodes);
    Object.assign(part("doubts"), { hidden: !doubts, textContent: fill(words.doubts, doubts) });
    // The verdict counts the doubts that the tree began with.
    part("verdict")?.toggleAttribute("hidden", !doubts && countDoubts(this.start.nodes) > 0);
    this.#drawPanel();
    this.#drawOffers();
  }

  drawDestinations() {
    const query = part("destination").value.trim();
    const { tree, selected } = this.session;
    const found = query ? tree.nodes.filter((node) => matches(node, query) && tree.canHold(node.code, selected)) : [];
    const branchesFirst = found.toSorted((a, b) => tree.children(b.code).length - tree.children(a.code).length);
    const codes = branchesFirst.slice(0, DESTINATIONS_SHOWN).map((node) => node.code);
    part("destinations").replaceChildren(...this.#parentChoices(query ? [...codes, null] : []));
  }

  focusSelected() {
    const row = this.rows.get(this.session.current);
    row?.focus({ preventScroll: true });
    row?.scrollIntoView({ block: "nearest" });
  }

  // What a search finds would otherwise stay above the screen.
  showTop() {
    const covered = part("bar").getBoundingClientRect().bottom - part("outline").getBoundingClientRect().top;
    if (covered > 0) scrollBy(0, -covered);
  }

  #drawPanel() {
    const { node, tree, selected, moving, alternatives, past, future } = this.session;
    if (part("text").dataset.code !== node.code) part("panel").scrollTop = 0;
    Object.assign(part("text"), { value: node.text }).dataset.code = node.code;
    part("levels").value = node.levels.length;
    part("pinned").checked = node.pinned;
    Object.assign(part("selection"), { hidden: selected.size < 2, textContent: fill(words.selected, selected.size) });
    part("doubt").hidden = !node.doubtful;
    part("alternatives").replaceChildren(...this.#parentChoices(alternatives));
    part("destination").value = "";
    this.drawDestinations();
    const hasRoom = tree.nodes.length < this.start.maxStatements;
    const possible = {
      undo: past.length, redo: future.length, remove: selected.size < tree.nodes.length,
      up: tree.sibling(moving[0], -1), indent: tree.sibling(moving[0], -1),
      down: tree.sibling(moving.at(-1), 1), outdent: tree.get(moving[0]).parent,
      addHeading: hasRoom, addStatement: hasRoom,
    };
    for (const [name, can] of Object.entries(possible)) document.querySelector(`[data-do="${name}"]`).disabled = !can;
  }

  #drawOffers() {
    const { session } = this;
    const open = this.start.headings.filter(({ children }) => children.every((code) => session.tree.get(code)?.parent === null));
    const choices = open.slice(0, OFFERS_SHOWN).map(({ text, children }) => {
      const made = this.#choice(fill(words.offer, text, children.length), () => session.addHeading(text, children));
      return Object.assign(made, { title: children.map(this.nameOf).join("\n") });
    });
    part("offers").hidden = !open.length;
    part("offers").lastElementChild.replaceChildren(...choices);
  }

  #parentChoices(codes) {
    return codes.map((code) => this.#choice(this.nameOf(code), () => this.session.moveUnder(code)));
  }

  #choice(text, action) {
    const made = element("button", "button small", text);
    made.addEventListener("click", () => this.act(action));
    return made;
  }
}
