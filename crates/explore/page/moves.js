// The table of next moves.

import { byId, COLOR_NAMES, grouped, html, percent, stone } from "./dom.js";
import { hover, LETTERS, play, series } from "./editor.js";

/** @import { Answer, Next } from "./api.js" */

const body = byId("moves");
const more = byId("all-moves");

/** @param {Answer} answer */
export function showMoves(answer, showsAll = false) {
  const { next, hits } = answer;
  const hadFocus = byId("next").contains(document.activeElement);
  const shown = showsAll ? next : next.slice(0, LETTERS.length);
  body.replaceChildren(...shown.map((move, place) => row(move, place, answer)));

  const without = next.reduce((left, move) => left - move.hits, hits);
  if (without > 0) {
    const cells = ["No move here", grouped(without), percent(without, hits), "", ""];
    body.append(html("tr", { class: "hint" }, ...cells.map((cell) => html("td", {}, cell))));
  }
  if (hits === 0) {
    const advice = "These games start with stones. Open one from the list, and search its position.";
    body.append(html("tr", { class: "hint" }, html("td", { colspan: 5 }, advice)));
  }
  more.hidden = shown.length === next.length;
  more.textContent = `Show all ${next.length} moves`;
  more.onclick = () => showMoves(answer, true);
  if (hadFocus) {
    body.querySelectorAll("button")[showsAll ? LETTERS.length : 0]?.focus();
  }
}

/** @type {(move: Next, place: number, answer: Answer) => HTMLElement} */
function row(move, place, { hits, next }) {
  const label = { type: "button", class: "link", "aria-label": `Play ${COLOR_NAMES[move.color]} ${move.name}` };
  const made = html(
    "tr",
    series(place),
    html("td", {}, html("button", label, stone(move.color, LETTERS[place]), move.name)),
    html("td", {}, grouped(move.hits)),
    html("td", { class: "share", "--share": percent(move.hits, next[0].hits) }, percent(move.hits, hits)),
    html("td", {}, percent(move.wins, move.wins + move.losses)),
    html("td", { class: "hint" }, [...new Set(move.years)].join("–")),
  );
  // While a search is under way, the rows are still those of another position.
  made.addEventListener("click", () => made.closest("[aria-busy=true]") || play(move));
  made.addEventListener("pointerenter", () => hover(move.point, move.color));
  made.addEventListener("pointerleave", () => hover(null));
  return made;
}
