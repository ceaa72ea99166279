// Sends each change as it is made, one request at a time, with the version that it builds on.
const RETRY_MS = 3000;

export class Saver {
  #sending = null;

  // `tell` hears "saving", "saved", "offline", "conflict", or "refused" with the reason.
  constructor(url, tree, version, tell) {
    Object.assign(this, { url, stored: tree, wanted: tree, version, tell, conflict: null });
  }

  get isBehind() { return this.wanted !== this.stored; }

  // Resolves when there is nothing more that it can send for now.
  save(tree = this.wanted) {
    this.wanted = tree;
    this.#sending ??= this.#catchUp().finally(() => (this.#sending = null));
    return this.#sending;
  }

  overwrite() {
    Object.assign(this, { version: this.conflict, conflict: null, stored: null });
    return this.save();
  }

  async #catchUp() {
    while (this.isBehind && !this.conflict) {
      const tree = this.wanted;
      this.tell("saving");
      let reply;
      try {
        reply = await this.#send(tree);
      } catch {
        setTimeout(() => this.save(), RETRY_MS);
        return this.tell("offline");
      }
      if (reply.current) this.conflict = reply.current;
      else if (reply.error) return this.tell("refused", reply.error);
      else Object.assign(this, { stored: tree, version: reply.version });
    }
    this.tell(this.conflict ? "conflict" : "saved");
  }

  async #send(tree) {
    // From the cookie, which changes when the teacher signs in again in another tab.
    const token = document.cookie.match(/\bcsrftoken=(\w+)/)?.[1];
    const response = await fetch(this.url, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": token },
      body: JSON.stringify({
        version: this.version,
        order: tree.nodes.map((node) => node.code),
        changed: tree.nodes.filter((node) => this.stored?.get(node.code) !== node),
      }),
    });
    return response.json();
  }
}
