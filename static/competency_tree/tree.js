// A tree that never changes: each edit returns a new one, which is what makes undo simple.
// Siblings stand in the order of `nodes`. The top level is the parent `null`.

export class Tree {
  constructor(nodes) {
    this.nodes = nodes;
    this.byCode = new Map(nodes.map((node) => [node.code, node]));
    this.families = Map.groupBy(nodes, (node) => node.parent);
  }

  get(code) { return this.byCode.get(code); }
  children(code) { return this.families.get(code) ?? []; }

  // The node's code, its parent's, and so on.
  lineage(code) {
    const line = [];
    for (; code !== null; code = this.get(code).parent) line.push(code);
    return line;
  }

  // The nodes from the top down, entering only those that `isOpen` lets through.
  outline(isOpen = () => true) {
    const rows = [];
    const family = (code, depth) =>
      this.children(code).map((node, at, all) => ({ node, depth, place: at + 1, of: all.length })).reverse();
    const waiting = family(null, 0);
    while (waiting.length) {
      const row = waiting.pop();
      rows.push(row);
      if (isOpen(row.node.code)) waiting.push(...family(row.node.code, row.depth + 1));
    }
    return rows;
  }

  // Of a set of codes, those that are not under another of them, from the top down.
  topmost(codes) {
    return this.outline((code) => !codes.has(code)).map((row) => row.node.code).filter((code) => codes.has(code));
  }

  withDescendants(codes) {
    const all = new Set(codes);
    for (const code of all) for (const child of this.children(code)) all.add(child.code);
    return all;
  }

  canHold(parent, codes) {
    return parent === null || (this.byCode.has(parent) && !this.lineage(parent).some((code) => codes.has(code)));
  }

  sibling(code, step) {
    const family = this.children(this.get(code).parent);
    return family[family.indexOf(this.get(code)) + step]?.code;
  }

  change(codes, values) {
    return new Tree(this.nodes.map((node) => (codes.has(node.code) ? { ...node, ...values } : node)));
  }

  // Without `before` or `after`, the nodes keep their places in the list's order.
  move(codes, parent, { before, after } = {}) {
    const moving = new Set(codes);
    if (!this.canHold(parent, moving) || moving.has(before ?? after)) return this;
    const placed = (node) => (node.parent === parent ? node : { ...node, parent, pinned: true, doubtful: false });
    if (!before && !after) return new Tree(this.nodes.map((node) => (moving.has(node.code) ? placed(node) : node)));
    const rest = this.nodes.filter((node) => !moving.has(node.code));
    const at = rest.indexOf(this.get(before ?? after)) + (after ? 1 : 0);
    return new Tree(rest.toSpliced(at, 0, ...codes.map((code) => placed(this.get(code)))));
  }

  add(node, { before, after }) {
    return new Tree(this.nodes.toSpliced(this.nodes.indexOf(this.get(before ?? after)) + (after ? 1 : 0), 0, node));
  }

  // What stood under a removed node takes its place.
  remove(codes) {
    const heir = (code) => this.lineage(code).find((up) => !codes.has(up)) ?? null;
    const kept = this.nodes.filter((node) => !codes.has(node.code));
    const nodes = kept.map((node) => (codes.has(node.parent) ? { ...node, parent: heir(node.parent) } : node));
    if (!nodes.length) return this;
    if (nodes.every((node, at) => node === kept[at])) return new Tree(nodes);
    const now = new Map(nodes.map((node) => [node.code, node]));
    return new Tree(this.outline().map((row) => now.get(row.node.code)).filter(Boolean));
  }
}

// A random code: one that came back after a deletion would inherit people's records.
export function newNode(text, parent, levels) {
  const digits = Array.from(crypto.getRandomValues(new Uint8Array(5)), (byte) => byte.toString(16).padStart(2, "0"));
  const code = `n${digits.join("")}`;
  return { code, text, parent, levels, pinned: true, doubtful: false, alternatives: [], bloom: null, nouns: [] };
}
