// The controls above and below the query's board.

import { change } from "./address.js";
import { button, byId, COLOR_NAMES, count, html, stone } from "./dom.js";
import { edit, retrace, stacks } from "./editor.js";

/** @import { Board, Counted } from "./api.js" */

const sizeChoice = byId("size", HTMLSelectElement);
const inOrder = byId("in-order", HTMLInputElement);
const WAYS = /** @type {const} */ (["undo", "redo"]);

/** @type {Counted[]} */
let sizes = [];
let size = "19";

/** @param {Counted[]} known The sizes of the database's boards. */
export function showSizes(known = sizes) {
  sizes = known;
  const all = sizes.some(({ name }) => name === size) ? sizes : [...sizes, { name: size, games: 0 }];
  const option = (/** @type {Counted} */ { name, games }) =>
    html(
      "option",
      { value: name, title: count(games, "game") },
      name.includes("x") ? name.replace("x", "×") : `${name}×${name}`,
    );
  sizeChoice.replaceChildren(...all.map(option));
  sizeChoice.value = size;
}

/** @param {Board} board */
export function showToolbar({ address, turn, moves, picture, is_in_order }) {
  size = address.size;
  showSizes();
  inOrder.checked = is_in_order;
  byId("turn").replaceChildren(stone(turn), `${COLOR_NAMES[turn]} plays`);
  byId("whole-board").hidden = !picture.region;
  byId("region-hint").hidden = Boolean(picture.region);
  for (const way of WAYS) {
    byId(way).ariaDisabled = String(stacks[way].length === 0);
  }
  const played = moves.map(({ color, name }, place) => {
    const back = () => edit({ edit: "keep", moves: place + 1 });
    const title = `Go back to ${COLOR_NAMES[color]} ${name}`;
    return html("li", {}, button(back, { title }, html("small", {}, `${place + 1}`), name));
  });
  byId("played").replaceChildren(...played);
  byId("played").scrollTo({ left: byId("played").scrollWidth });
}

for (const way of WAYS) {
  byId(way).addEventListener("click", () => retrace(way));
}
for (const control of document.querySelectorAll("[data-edit]")) {
  control.addEventListener("click", () => edit({ edit: control.getAttribute("data-edit") ?? "" }));
}
sizeChoice.addEventListener("change", () => edit({ edit: "size", size: sizeChoice.value }));
inOrder.addEventListener("change", () => change({ "in-order": String(inOrder.checked) }));
