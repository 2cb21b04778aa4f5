// A game of the user's own, and where it leaves the database.

import { isPosition } from "./address.js";
import { Latest } from "./api.js";
import { button, byId, COLOR_NAMES, count, html, notify } from "./dom.js";
import { setPosition, view } from "./editor.js";
import { filterValues } from "./filters.js";

/** @import { Followed, Part } from "./api.js" */

/** As the server has it. It may hang up before a larger file has been sent. */
const LARGEST_FILE = 16 << 20;

const [card, title, input, latest] = [
  byId("follow"),
  byId("follow-title"),
  byId("follow-file", HTMLInputElement),
  new Latest(),
];
/** @type {Part[]} */
let parts = [];
/** The game, and the filters that it was last followed under. @type {{ file: File, filters: string } | null} */
let current = null;

/** Keeps the counts those of the games that pass the filters. */
export function followAgain() {
  if (current && current.filters !== filterValues()) {
    follow(current.file, false);
  }
}

/** @param {File | undefined} file */
async function follow(file, isNew = true) {
  if (!file) {
    return;
  }
  close();
  try {
    if (file.size > LARGEST_FILE) {
      throw new Error("it has more than 16 MB; choose the record of one game");
    }
    [current, card.hidden] = [{ file, filters: filterValues() }, false];
    title.textContent = `Following ${file.name}…`;
    /** @type {Followed} */
    const followed = await latest.request(`follow${location.search}`, { method: "POST", body: file });
    const { black, white } = followed.fields;
    title.textContent = `Where ${black && white ? `${black} against ${white}` : file.name} leaves the database`;
    parts = followed.parts;
    byId("follow-parts").replaceChildren(...parts.map(item));
    if (isNew) {
      choose(parts[0]);
    }
    showFollowed();
  } catch (error) {
    // An old game waits for filters that are understood.
    card.hidden = true;
    if (isNew) {
      close();
      notify(`Could not follow ${file.name}: ${error instanceof Error ? error.message : error}`);
    }
  }
}

/** Its games have the position in any order, whoever plays next. @param {Part} part */
const choose = ({ address }) => setPosition({ ...address, "in-order": "", "to-play": "" });

/** @param {Part} part */
function item(part) {
  const { name, games, number, played } = part;
  let text = `Known to the end, in ${count(games, "game")}`;
  if (games === 0) {
    text = "No game starts as this one does";
  } else if (number) {
    const move = played ? `${COLOR_NAMES[played.color]} ${played.name}` : "a pass";
    text = `Move ${number}, ${move}, leaves the last ${games > 1 ? count(games, "game") : "game"}`;
  }
  return html(
    "li",
    {},
    button(() => choose(part), {}, html("span", { class: "hint" }, name), text),
  );
}

/** Rings the game's own move, while the board shows the position before it. */
export function showFollowed() {
  const shown = parts.findIndex(({ address }) => isPosition(address));
  byId("follow-parts")
    .querySelectorAll("button")
    .forEach((choice, place) => {
      choice.ariaCurrent = String(place === shown);
    });
  const point = parts[shown]?.played?.point;
  view.draw("own", ...(point && view.has(point) ? [view.circle(point, "own")] : []));
}

function close() {
  latest.cancel();
  [current, parts, card.hidden] = [null, [], true];
  byId("follow-parts").replaceChildren();
  showFollowed();
}

byId("follow-close").addEventListener("click", close);
byId("follow-button").addEventListener("click", () => input.click());
input.addEventListener("change", () => {
  follow(input.files?.[0]);
  input.value = "";
});

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
      byId("drop").hidden = type !== "dragover";
      follow(type === "drop" ? event.dataTransfer.files[0] : undefined);
    }
  });
}
