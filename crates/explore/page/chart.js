// How popular the position and its next moves were, by year.

import { byId, COLOR_NAMES, count, html, percent } from "./dom.js";
import { LETTERS, series } from "./editor.js";

/**
 * @import { Answer, Year } from "./api.js"
 * @typedef {Year & { name: string }} Period
 */

const MOST_BARS = 50;
/** So many of the earliest games may share the first bar, or one ancient game would squeeze the rest. */
const EARLIEST_SHARE = 0.02;

/** @param {Answer} answer */
export function showChart({ years, next }) {
  const heading = html("h2", {}, "By year");
  if (!years.some(({ games }) => games > 0)) {
    const text = "This shows when a position was popular, once games with a date have it.";
    return byId("chart").replaceChildren(heading, html("p", { class: "hint" }, text));
  }
  const periods = gather(years);
  const most = Math.max(...periods.map(({ games, searched }) => games / (searched || 1)));
  const positionBars = periods.map(({ name, games, searched }) =>
    bar(
      `${name}: ${percent(games, searched)} of ${count(searched, "game")}`,
      html("div", { "--share": percent(games, searched * most), "--series": "var(--faded)" }),
    ),
  );
  const moveBars = periods.map(({ name, hits, next: shares }) => {
    const told = shares.map(
      (part, place) =>
        `${LETTERS[place]}, ${COLOR_NAMES[next[place].color]} ${next[place].name}: ${percent(part, hits)}`,
    );
    const parts = [...shares, shares.reduce((left, part) => left - part, hits)];
    return bar(
      [`${name}: ${count(hits, "hit")}`, ...told].join("\n"),
      ...parts.map((part, place) =>
        html("div", { "--share": percent(part, hits), ...(place < shares.length && series(place)) }),
      ),
    );
  });
  const ticks = new Set([0, periods.length % 2 ? periods.length >> 1 : 0, periods.length - 1]);
  byId("chart").replaceChildren(
    heading,
    html("h3", {}, "Share of games", html("span", {}, `up to ${percent(most, 1).replace(".0", "")}`)),
    html("div", { class: "bars" }, ...positionBars),
    html("h3", {}, "Next moves"),
    html("div", { class: "bars" }, ...moveBars),
    html("div", { class: "years" }, ...[...ticks].map((place) => html("span", {}, periods[place].name))),
  );
}

/** @type {(title: string, ...parts: HTMLElement[]) => HTMLElement} */
const bar = (title, ...parts) => html("div", { class: "bar", role: "img", title }, ...parts);

/**
 * Sums the years into periods of one length, with none left out between.
 * @param {Year[]} years In order.
 * @returns {Period[]}
 */
function gather(years) {
  const last = years[years.length - 1].year;
  let early = EARLIEST_SHARE * years.reduce((sum, { searched }) => sum + searched, 0);
  const isRecent = (/** @type {Year} */ { year, searched }) => {
    early -= searched;
    return early < 0 || last - year < MOST_BARS;
  };
  const first = years.find(isRecent)?.year ?? last;
  const length = Math.ceil((last - first + 1) / MOST_BARS);
  const periods = Array.from({ length: Math.floor((last - first) / length) + 1 }, (_, place) => {
    const [year, end] = [first + place * length, Math.min(first + (place + 1) * length - 1, last)];
    const name = place === 0 && years[0].year < first ? `to ${end}` : [...new Set([year, end])].join("–");
    return { name, year, searched: 0, games: 0, hits: 0, next: years[0].next.map(() => 0) };
  });
  for (const { year, searched, games, hits, next } of years) {
    const period = periods[Math.max(0, Math.floor((year - first) / length))];
    period.searched += searched;
    period.games += games;
    period.hits += hits;
    period.next = period.next.map((sum, place) => sum + next[place]);
  }
  return periods;
}
