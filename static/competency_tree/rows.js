// Draws the outline. Rows are kept between edits, so a large tree costs only what changed.
import { element, fill, words } from "./elements.js";

function setAttributes(target, values) {
  for (const [name, value] of Object.entries(values)) {
    if (value === null) target.removeAttribute(name);
    else if (target.getAttribute(name) !== String(value)) target.setAttribute(name, value);
  }
}

export class Rows {
  #drawn = new Map();

  constructor(container, bloomLevels) {
    Object.assign(this, { container, bloomLevels });
  }

  get(code) { return this.#drawn.get(code)?.row; }

  draw(outline, { tree, isOpen, selected, current }) {
    const shown = new Set(outline.map(({ node }) => node.code));
    for (const [code, { row }] of this.#drawn) {
      if (shown.has(code)) continue;
      row.remove();
      this.#drawn.delete(code);
    }
    let next = this.container.firstChild;
    for (const { node, depth, place, of } of outline) {
      const row = this.#row(node);
      setAttributes(row, {
        "aria-level": depth + 1,
        "aria-posinset": place,
        "aria-setsize": of,
        "aria-expanded": tree.children(node.code).length ? isOpen(node.code) : null,
        "aria-selected": selected.has(node.code),
        tabindex: node.code === current ? 0 : -1,
        style: `--depth: ${depth}`,
      });
      if (row === next) next = row.nextSibling;
      else this.container.insertBefore(row, next);
    }
  }

  #row(node) {
    const drawn = this.#drawn.get(node.code);
    if (drawn?.node === node) return drawn.row;
    const row = drawn?.row ?? element("div", "node");
    setAttributes(row, { role: "treeitem", draggable: true, "data-code": node.code });
    const notes = element("span", "notes");
    if (node.doubtful) notes.append(element("span", "badge tone-warning", words.check));
    if (node.pinned) notes.append(element("span", "badge tone-accent", words.kept));
    if (node.bloom) notes.append(element("span", "badge", this.bloomLevels[node.bloom]));
    if (node.levels.length > 1) notes.append(element("span", "badge", fill(words.levels, node.levels.length)));
    notes.append(element("span", "nouns", node.nouns.join(", ")));
    const text = Object.assign(element("span", "text", node.text), { dir: "auto" });
    row.replaceChildren(element("span", "fold"), text, notes);
    this.#drawn.set(node.code, { node, row });
    return row;
  }
}
