// Making and finding elements. Text always goes in as text.

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) {
    throw new Error(`the page lacks #${id}`);
  }
  return /** @type {T} */ (found);
}

/**
 * A name that starts with `--` sets that property of the style.
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) {
      element.style.setProperty(name, String(value));
    } else {
      element.setAttribute(name, String(value));
    }
  }
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(action: () => void, attributes: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export function button(action, attributes, ...children) {
  const made = html("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", action);
  return made;
}

/** @param {string} text An image that the server has drawn. */
export function parseSvg(text) {
  const root = new DOMParser().parseFromString(text, "image/svg+xml").querySelector("svg");
  if (!root) {
    throw new Error("the picture could not be read; reload the page");
  }
  return root;
}

/** @type {(color: import("./api.js").Color, letter?: string) => HTMLElement} */
export const stone = (color, letter = "") => html("i", { class: `stone ${color}`, "aria-hidden": true }, letter);

export const COLOR_NAMES = { B: "Black", W: "White" };

/** The last part of a path, which may lead into an archive. @param {string} path */
export const baseName = (path) => path.split(/[/\\!]/).findLast(Boolean) ?? path;

export const grouped = new Intl.NumberFormat("en").format;

/** @type {(number: number, noun: string) => string} */
export const count = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @type {(part: number, whole: number) => string} */
export const percent = (part, whole) => (whole ? `${((100 * part) / whole).toFixed(1)}%` : "–");

/** @param {unknown} error */
export function sentence(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.replace(/^\p{Ll}/u, (first) => first.toUpperCase()).replace(/\.?$/, ".");
}

let noticeTimer = 0;

/** Shows a message for a few seconds. @param {unknown} message */
export function notify(message) {
  const notice = byId("notice");
  notice.textContent = sentence(message);
  // Shown anew, it lies above an open game too.
  notice.hidePopover();
  notice.showPopover();
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.hidePopover(), 6000);
}
