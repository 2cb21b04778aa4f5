// The list of matching games. Only the rows in view exist, and only those near them are fetched.

import { change, parameters } from "./address.js";
import { Latest } from "./api.js";
import { baseName, button, byId, html, notify } from "./dom.js";

/** @import { Row } from "./api.js" */

const COLUMNS = {
  date: "Date",
  black: "Black",
  black_rank: "Rank",
  white: "White",
  white_rank: "Rank",
  result: "Result",
  event: "Event",
  matched_at: "Move",
};
/** In pixels, as results.css has it. */
const ROW = 28;
/** Browsers cannot scroll much further, so a longer list moves by more than a row for each row's height. */
const TALLEST = 8_000_000;
/** The server sends a hundred rows. They are fetched from so many before the first in view. */
const MARGIN = 25;
const MOST_IN_VIEW = 50;

const [scroller, table, latest] = [byId("scroller"), byId("games"), new Latest()];
let total = 0;
let active = 0;
/** @type {{ start: number, rows: Row[] }} */
let fetched = { start: 0, rows: [] };
let requested = -1;

const inView = () => Math.max(1, Math.min(total, MOST_IN_VIEW, Math.floor(scroller.clientHeight / ROW) - 1));
const scrollPerRow = () => (scroller.scrollHeight - scroller.clientHeight) / (total - inView());
const firstInView = () => Math.round(scroller.scrollTop / scrollPerRow()) || 0;

/** Asks for the first rows along with the search, so that both are mostly painted in one frame. */
export function requestGames() {
  // The old rows stay in view until the new ones come, but cannot be opened.
  [total, active, requested, fetched] = [0, 0, 0, { start: 0, rows: [] }];
  table.ariaBusy = "true";
  const rows = latest.request(`games/0${location.search}`);
  // If the search fails too, that is told instead.
  rows.catch(() => {});
  return rows;
}

/**
 * @param {number} games How many there are.
 * @param {Promise<Row[]>} rows From `requestGames`.
 */
export function showGames(games, rows) {
  total = games;
  byId("extent").style.height = `${Math.min((total + 1) * ROW, TALLEST)}px`;
  table.ariaRowCount = String(total + 1);
  scroller.scrollTop = 0;
  showHeadings();
  fetchFrom(0, rows);
}

/** @param {number} start */
async function fetchFrom(start, rows = latest.request(`games/${start}${location.search}`)) {
  requested = start;
  table.ariaBusy = "true";
  fetched = { start, rows: await rows.catch(noRows) };
  table.ariaBusy = null;
  showRows();
}

/** @param {unknown} error */
function noRows(error) {
  notify(error);
  return [];
}

function showHeadings() {
  const sort = parameters().get("sort") ?? "-date";
  for (const heading of byId("columns").children) {
    const name = heading.className;
    heading.ariaSort = { [name]: "ascending", [`-${name}`]: "descending" }[sort] ?? null;
  }
}

function showRows() {
  if (total === 0) {
    return;
  }
  const first = firstInView();
  const start = Math.max(0, first - MARGIN);
  if (Math.abs(start - requested) > MARGIN / 2) {
    fetchFrom(start);
  }
  const places = Array.from({ length: Math.min(inView(), total) }, (_, offset) => first + offset);
  byId("rows").replaceChildren(...places.map(row));
  table.setAttribute("aria-activedescendant", `row-${active}`);
}

/** @param {number} place */
function row(place) {
  const game = fetched.rows[place - fetched.start];
  const winner = { "B+": "black", "W+": "white" }[String(game?.result).slice(0, 2)];
  const cells = Object.keys(COLUMNS).map((name) => {
    if (name === "black" && game && !game.black && !game.white) {
      return html("td", { class: "source", title: String(game.source) }, baseName(String(game.source)));
    }
    const text = String(game?.[name] ?? "");
    return html("td", { class: name === winner ? `${name} won` : name, title: text }, text);
  });
  const made = html(
    "tr",
    { id: `row-${place}`, "aria-rowindex": place + 2, "aria-selected": place === active },
    ...cells,
  );
  made.addEventListener("click", () => open(place));
  return made;
}

/** @param {number} place */
function open(place) {
  const game = fetched.rows[place - fetched.start];
  if (game && !table.closest("#answer[aria-busy=true]")) {
    active = place;
    change({}, { hash: `game=${game.index}` });
  }
}

for (const [name, title] of Object.entries(COLUMNS)) {
  const heading = html("th", { class: name });
  const sort = () => change({ sort: heading.ariaSort === "ascending" ? `-${name}` : name });
  heading.append(button(sort, { class: "link", title: `Sort by ${name.replace("_", " ")}` }, title));
  byId("columns").append(heading);
}

scroller.addEventListener("scroll", showRows);
new ResizeObserver(showRows).observe(scroller);

table.addEventListener("keydown", (event) => {
  const page = inView();
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: total, Home: -total }[event.key];
  if (event.target !== table) {
    return;
  }
  if (step) {
    event.preventDefault();
    active = Math.max(0, Math.min(active + step, total - 1));
    scroller.scrollTop = Math.min(active, Math.max(firstInView(), active - page + 1)) * scrollPerRow();
    showRows();
  } else if (event.key === "Enter") {
    event.preventDefault();
    open(active);
  }
});
