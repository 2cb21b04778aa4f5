// One game, opened at its match.

import { change } from "./address.js";
import { Latest } from "./api.js";
import { BoardView } from "./board.js";
import { button, byId, COLOR_NAMES, html, notify, parseSvg, stone, svg } from "./dom.js";
import { setPosition } from "./editor.js";

/** @import { Branch, Color, Game, GameNode } from "./api.js" */

/** Browsers refuse to change the address many times a second. */
const ADDRESS_MILLISECONDS = 300;

const [dialog, slider] = [byId("viewer", HTMLDialogElement), byId("slider", HTMLInputElement)];
const [view, latest] = [new BoardView(byId("game-board")), new Latest()];
const marker = svg("path", { class: "current" });

/** @type {{ index: string, game: Game, shown?: GameNode } | null} */
let opened = null;
/** The node that was last asked for, and the line that the keys step along. */
let node = 0;
/** @type {number[]} */
let line = [];
let addressTimer = 0;

/** Opens or closes the game that the address names. */
export async function showViewer() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const index = wanted.get("game");
  clearTimeout(addressTimer);
  latest.cancel();
  opened = null;
  if (index === null) {
    return dialog.close();
  }
  /** @type {Game | undefined} */
  const game = await latest.request(`game/${Number(index)}${location.search}`).catch(fail);
  if (game) {
    [opened, line] = [{ index, game }, []];
    showGame(game);
    await goTo(Number(wanted.get("node") ?? game.main_line[game.matched_at ?? 0]));
  }
}

/** @param {unknown} error */
function fail(error) {
  change({}, { replaces: true });
  notify(error);
}

/** @param {Game} game */
function showGame({ fields, is_swapped, graph }) {
  const player = (/** @type {Color} */ color, /** @type {string} */ field) =>
    html(
      "span",
      {},
      stone(color),
      html("bdi", {}, String(fields[field] ?? COLOR_NAMES[color])),
      html("span", { class: "hint" }, String(fields[`${field}_rank`] ?? "")),
    );
  byId("players").replaceChildren(player("B", "black"), player("W", "white"));
  const { event, date, result, komi, handicap, source } = fields;
  const terms = [date, result, komi !== null && `komi ${komi}`, handicap && `handicap ${handicap}`];
  const lines = [
    event,
    terms.filter(Boolean).join(" · "),
    source,
    is_swapped && "It has the query with the colours swapped.",
  ];
  byId("information").textContent = lines.filter(Boolean).join("\n");
  const image = graph && parseSvg(graph.svg);
  image?.append(marker);
  byId("graph").replaceChildren(image ?? "");
  byId("graph").hidden = !image;
}

/** @param {number | undefined} wanted */
async function goTo(wanted) {
  if (!opened || wanted === undefined) {
    return;
  }
  const current = opened;
  node = wanted;
  current.shown = await latest.request(`game/${Number(current.index)}/${node}${location.search}`).catch(fail);
  if (current.shown) {
    // After a step back out of a variation, a step forward leads into it again.
    line = line.includes(node) ? line : current.shown.line;
    showNode(current.shown, current.game);
    clearTimeout(addressTimer);
    const remember = () => history.replaceState(null, "", `#game=${current.index}&node=${node}`);
    addressTimer = setTimeout(remember, ADDRESS_MILLISECONDS);
  }
}

/** @type {(branch: Branch) => string} */
const nameOf = ({ color, name }) => (color ? `${COLOR_NAMES[color]} ${name}` : name);

/** @type {(shown: GameNode, game: Game) => void} */
function showNode({ picture, moves, turn, last_move, captures, comments, children }, { graph, main_line }) {
  view.show(picture);
  const branches = children.length > 1 ? children : [];
  const letters = branches.flatMap(({ point, color }, place) =>
    point && color ? [view.letter(point, color, `${place + 1}`)] : [],
  );
  // Of two on one point, a click takes the first.
  view.draw("letters", ...letters.reverse());
  const choices = branches.map((child, place) => button(() => goTo(child.node), {}, `${place + 1}. ${nameOf(child)}`));
  if (byId("variations").contains(document.activeElement)) {
    view.element.focus();
  }
  byId("variations").replaceChildren(...choices);
  byId("variations").hidden = choices.length === 0;

  const place = `${moves ? `Move ${moves}` : "Start"}: ${last_move ? nameOf(last_move) : `${COLOR_NAMES[turn]} to play`}`;
  const isVariation = !line.includes(main_line[moves]) || moves >= main_line.length;
  const notes = `${isVariation ? " · in a variation" : ""}\nBlack has taken ${captures[0]}, White ${captures[1]}`;
  byId("node").replaceChildren(html("strong", {}, place), html("span", { class: "hint" }, notes));
  byId("comment").textContent = comments.join("\n\n");
  slider.max = String(line.length - 1);
  slider.valueAsNumber = line.indexOf(node);
  if (graph) {
    const x = graph.start + ((graph.end - graph.start) * moves) / (main_line.length - 1);
    marker.setAttribute("d", isVariation ? "" : `M${x} 28V162`);
  }
  if (!dialog.open) {
    dialog.showModal();
    view.element.focus();
  }
}

/** Does what a key stands for, and tells whether it stands for anything. @param {string} key */
function press(key) {
  if (!opened?.shown) {
    return false;
  }
  const { game, shown } = opened;
  const step = { ArrowLeft: -1, ArrowRight: 1, PageUp: -10, PageDown: 10, Home: -line.length, End: line.length }[key];
  const side = { ArrowUp: -1, ArrowDown: 1 }[key];
  if (step) {
    goTo(line[Math.max(0, Math.min(line.indexOf(node) + step, line.length - 1))]);
  } else if (side) {
    goTo(shown.siblings[shown.siblings.indexOf(node) + side]);
  } else if (/^[1-9]$/.test(key)) {
    goTo(shown.children[Number(key) - 1]?.node);
  } else if (key === "m") {
    line = [];
    goTo(game.main_line[game.matched_at ?? 0]);
  } else if (key === "s") {
    setPosition(shown.address);
  } else {
    return false;
  }
  return true;
}

dialog.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey && !event.altKey && press(event.key)) {
    event.preventDefault();
  }
});
for (const control of dialog.querySelectorAll("[data-key]")) {
  control.addEventListener("click", () => press(control.getAttribute("data-key") ?? ""));
}
slider.addEventListener("input", () => goTo(line[slider.valueAsNumber]));
byId("close").addEventListener("click", () => change({}));
dialog.addEventListener("cancel", () => change({}));

view.element.addEventListener("click", (event) => {
  const point = view.pointAt(event);
  goTo(opened?.shown?.children.find((child) => point && child.point === point)?.node);
});

byId("graph").addEventListener("click", (event) => {
  const [image, game] = [byId("graph").querySelector("svg"), opened?.game];
  if (image && game?.graph) {
    const box = image.getBoundingClientRect();
    const x = ((event.clientX - box.left) * image.viewBox.baseVal.width) / box.width;
    const share = Math.max(0, Math.min(1, (x - game.graph.start) / (game.graph.end - game.graph.start)));
    goTo(game.main_line[Math.round(share * (game.main_line.length - 1))]);
  }
});
