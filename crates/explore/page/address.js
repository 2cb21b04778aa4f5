// The page's state is its address: the query in the parameters, and an open game after the `#`.

/** @import { Address } from "./api.js" */

const POSITION = ["size", "points", "moves", "region", "turn"];

export const parameters = () => new URLSearchParams(location.search);

/** @returns {Address} The parameters that say what is on the board. */
export const position = () => Object.fromEntries(POSITION.map((name) => [name, parameters().get(name) ?? ""]));

/** @param {Address} other */
export const isPosition = (other) => Object.entries(position()).every(([name, value]) => other[name] === value);

/**
 * Changes some parameters, as a step that Back undoes unless it `replaces`.
 * @param {Address} changes
 * @param {{ hash?: string, replaces?: boolean }} [options]
 */
export function change(changes, { hash = "", replaces = false } = {}) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) {
      url.searchParams.set(name, value);
    } else {
      url.searchParams.delete(name);
    }
  }
  url.hash = hash;
  if (url.href !== location.href) {
    history[replaces ? "replaceState" : "pushState"](null, "", url);
    dispatchEvent(new PopStateEvent("popstate"));
  }
}

/** Calls `show` now, and whenever the query has changed. @param {() => void} show */
export function onQuery(show) {
  let shown = location.search;
  addEventListener("popstate", () => {
    if (shown !== location.search) {
      shown = location.search;
      show();
    }
  });
  show();
}
