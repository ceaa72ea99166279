// The editor's page: its parts, and its translated words.
export const part = (id) => document.getElementById(id);
export const words = part("editor").dataset;
export const fill = (pattern, ...values) => pattern.replace(/\{\}/g, () => values.shift());

export function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}
