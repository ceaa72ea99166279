// What the teacher is looking at and has done: the tree, its history, the selection and the folds.
import { newNode } from "./tree.js";

const UNDO_STEPS = 200;

export const matches = (node, query) =>
  query.toLowerCase().split(/\s+/).every((word) => node.text.toLowerCase().includes(word));

export class Session {
  past = [];
  future = [];
  folded = new Set();
  query = "";

  constructor(tree, { bloomVerbs, maxStatements }) {
    Object.assign(this, { tree, bloomVerbs, maxStatements });
    this.select(tree.children(null)[0].code);
  }

  get node() { return this.tree.get(this.current); }
  get moving() { return this.tree.topmost(this.selected); }
  get alternatives() {
    const usable = (code) => code !== this.node.parent && this.tree.canHold(code, new Set([this.current]));
    return this.selected.size > 1 ? [] : this.node.alternatives.filter(usable);
  }

  isOpen = (code) => Boolean(this.query) || !this.folded.has(code);

  // A search shows what it finds, with the way down to it.
  get rows() {
    const rows = this.tree.outline(this.isOpen);
    if (!this.query) return rows;
    const found = this.tree.nodes.filter((node) => matches(node, this.query));
    const shown = new Set(found.flatMap((node) => this.tree.lineage(node.code)));
    return rows.filter((row) => shown.has(row.node.code));
  }

  // Selecting

  select(code) {
    Object.assign(this, { current: code, anchor: code, selected: new Set([code]) });
    this.#reveal();
  }

  selectUpTo(code) {
    const codes = this.rows.map((row) => row.node.code);
    const ends = [codes.indexOf(codes.includes(this.anchor) ? this.anchor : code), codes.indexOf(code)];
    Object.assign(this, { current: code, selected: new Set(codes.slice(Math.min(...ends), Math.max(...ends) + 1)) });
  }

  toggle(code) {
    if (!this.selected.delete(code) || !this.selected.size) this.selected.add(code);
    this.current = this.anchor = [...this.selected].at(-1);
  }

  step(distance, extend) {
    const { rows } = this;
    const at = rows.findIndex((row) => row.node.code === this.current) + distance;
    const row = rows[Math.max(0, Math.min(rows.length - 1, at))];
    if (row) this[extend ? "selectUpTo" : "select"](row.node.code);
  }

  nextDoubt() {
    const nodes = this.tree.outline().map((row) => row.node);
    const next = [...nodes.slice(nodes.indexOf(this.node) + 1), ...nodes].find((node) => node.doubtful);
    this.query = "";
    if (next) this.select(next.code);
  }

  fold() {
    if (this.tree.children(this.current).length && !this.folded.has(this.current)) this.folded.add(this.current);
    else this.select(this.node.parent ?? this.current);
  }

  unfold() {
    if (!this.folded.delete(this.current)) this.select(this.tree.children(this.current)[0]?.code ?? this.current);
  }

  foldAll() {
    if (this.folded.size) return this.folded.clear();
    const roots = this.tree.children(null);
    this.select(this.tree.lineage(this.current).at(-1));
    this.folded = new Set(this.tree.families.keys());
    if (roots.length === 1) this.folded.delete(roots[0].code);
  }

  #reveal() {
    for (const code of this.tree.lineage(this.node.parent)) this.folded.delete(code);
  }

  // Editing

  #edit(tree) {
    if (tree === this.tree) return;
    this.past = [...this.past.slice(1 - UNDO_STEPS), this.#snapshot()];
    Object.assign(this, { tree, future: [] });
    if (this.node) this.#reveal();
  }

  #snapshot() { return { tree: this.tree, current: this.current }; }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.#snapshot());
    const { tree, current } = from.pop();
    this.tree = tree;
    this.select(current);
  }

  undo() { this.#travel(this.past, this.future); }
  redo() { this.#travel(this.future, this.past); }

  moveUnder(parent, beside) { this.#edit(this.tree.move(this.moving, parent, beside)); }

  moveBeside(code, side) {
    if (code) this.moveUnder(this.tree.get(code).parent, { [side]: code });
  }

  up() { this.moveBeside(this.tree.sibling(this.moving[0], -1), "before"); }
  down() { this.moveBeside(this.tree.sibling(this.moving.at(-1), 1), "after"); }
  outdent() { this.moveBeside(this.tree.get(this.moving[0]).parent, "after"); }

  indent() {
    const parent = this.tree.sibling(this.moving[0], -1);
    if (parent) this.moveUnder(parent, { after: this.tree.children(parent).at(-1)?.code });
  }

  takeAlternative(at) {
    if (at < this.alternatives.length) this.moveUnder(this.alternatives[at]);
  }

  confirm() { this.pin(true); }

  pin(pinned) { this.#edit(this.tree.change(this.selected, { pinned, doubtful: false })); }

  setLevels(count) {
    const levels = Array.from({ length: count }, (_, at) => at + 1);
    this.#edit(this.tree.change(this.tree.withDescendants(this.selected), { levels }));
  }

  rename(code, typed) {
    const node = this.tree.get(code);
    const text = typed.replace(/\p{Cc}+/gu, " ").trim();
    if (!node || !/[^\s\u200b]/.test(text) || text === node.text) return;
    // A first guess; the next generation parses the new words properly.
    const [verb, before] = [text, node.text].map((each) => each.toLowerCase().split(/\P{L}/u)[0]);
    const guess = Object.hasOwn(this.bloomVerbs, verb) ? this.bloomVerbs[verb] : null;
    const nouns = node.nouns.filter((noun) => text.toLowerCase().includes(noun));
    this.#edit(this.tree.change(new Set([code]), { text, nouns, bloom: verb === before ? node.bloom : guess }));
  }

  addHeading(text, codes = this.moving) {
    const first = this.tree.get(codes[0]);
    const heading = newNode(text, first.parent, first.levels);
    this.#add(heading, this.tree.add(heading, { before: first.code }).move(codes, heading.code));
  }

  addStatement(text) {
    const node = newNode(text, this.node.parent, this.node.levels);
    this.#add(node, this.tree.add(node, { after: this.current }));
  }

  #add(node, tree) {
    if (tree.nodes.length > this.maxStatements) return;
    this.#edit(tree);
    this.query = "";
    this.select(node.code);
  }

  remove() {
    const at = this.rows.findIndex((row) => this.selected.has(row.node.code));
    this.#edit(this.tree.remove(this.selected));
    const { rows } = this;
    this.select((rows[at] ?? rows.at(-1))?.node.code ?? this.tree.nodes[0].code);
  }
}
