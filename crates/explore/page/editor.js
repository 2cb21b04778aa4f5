// The query's board: what the pointer and the keys do to it, and undoing that.

import { change, isPosition, position } from "./address.js";
import { request } from "./api.js";
import { BoardView } from "./board.js";
import { byId, COLOR_NAMES, notify } from "./dom.js";

/** @import { Address, Board, Color, Edit, Move, Point } from "./api.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
export const LETTERS = "abcdefghijkl";

export const view = new BoardView(byId("board"));
/** The positions that Undo and Redo lead to. @type {Record<"undo" | "redo", Address[]>} */
export const stacks = { undo: [], redo: [] };

/** Each change waits for the one before, so that quick clicks all count. */
let queue = Promise.resolve();
/** @type {Color} */
let turn = "B";
/** @type {Move[]} */
let lettered = [];
/** Where the keys are, and where a drag or a choice by keys has started. */
let cursor = "pd";
/** @type {Point | null} */
let anchor = null;

/** @param {() => void | Promise<void>} task */
function enqueue(task) {
  queue = queue.then(task).catch(notify);
}

/**
 * @param {Edit} edit
 * @param {Address} [from] It is dropped if the board has changed from this by its turn.
 */
export function edit(edit, from) {
  const options = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(edit) };
  enqueue(async () => {
    if (!from || isPosition(from)) {
      setPosition(await request(`edit${location.search}`, options));
    }
  });
}

/** @param {Address} address */
export function setPosition(address) {
  if (!isPosition(address)) {
    stacks.undo.push(position());
    stacks.redo = [];
  }
  change(address);
}

/** @param {"undo" | "redo"} way */
export function retrace(way) {
  enqueue(() => {
    // The browser's Back may have led there already.
    const place = stacks[way].findLastIndex((address) => !isPosition(address));
    const [address] = place < 0 ? [] : stacks[way].splice(place);
    if (address) {
      stacks[way === "undo" ? "redo" : "undo"].push(position());
      change(address);
    }
  });
}

/** @param {Move} move One of the next moves that are shown. */
export const play = ({ point, color }) => edit({ edit: "play", point, color }, position());

/** @param {Board} board */
export function showBoard(board) {
  turn = board.turn;
  view.show(board.picture);
  cursor = view.step(cursor);
  view.draw("pointer", view.circle(cursor, "cursor"));
}

/** The colour that the chart has for the move at this place in the table. @param {number} place */
export const series = (place) => ({ "--series": `var(--series-${place})` });

/** @param {Move[]} moves The most frequent first. */
export function showLetters(moves) {
  lettered = moves.slice(0, LETTERS.length);
  const shown = lettered.flatMap((move, place) =>
    letteredAt(move.point) === move ? [view.letter(move.point, move.color, LETTERS[place], series(place))] : [],
  );
  view.draw("letters", ...shown);
}

/** Where both colours have a letter, it is that of the one whose turn it is. @param {Point} point */
function letteredAt(point) {
  const there = lettered.filter((move) => move.point === point);
  return there.find((move) => move.color === turn) ?? there[0];
}

const tool = () => byId("tools").querySelector("input:checked")?.getAttribute("value") ?? "play";

/** @param {Point} point */
function useTool(point) {
  if (tool() === "play") {
    edit({ edit: "play", point, color: letteredAt(point)?.color });
  } else {
    edit({ edit: "place", point, symbol: tool() === "erase" ? null : tool() });
  }
}

/** Shows the stone that a click would put there. @param {Point | null} point */
export function hover(point, color = { play: point && (letteredAt(point)?.color ?? turn), X: "B", O: "W" }[tool()]) {
  const isFree = point && color && !view.describe(point).stone;
  view.draw("pointer", view.circle(cursor, "cursor"), ...(isFree ? [view.circle(point, `ghost ${color}`)] : []));
}

/** Ends a drag or a choice by keys. Going nowhere is a click. */
function release(/** @type {Point | null} */ end) {
  const start = anchor;
  anchor = null;
  view.showRegion();
  if (start && end && start !== end) {
    edit({ edit: "region", from: start, to: end });
  }
}

view.element.addEventListener("pointerdown", (event) => {
  if (event.button === 0) {
    anchor = view.pointAt(event, true);
    view.element.setPointerCapture(event.pointerId);
  }
});

view.element.addEventListener("pointermove", (event) => {
  const end = view.pointAt(event, true);
  hover(anchor ? null : view.pointAt(event));
  view.showRegion(anchor && end && anchor !== end ? [anchor, end] : undefined);
});

view.element.addEventListener("pointerup", (event) => {
  const point = view.pointAt(event);
  if (point && point === anchor) {
    cursor = point;
    useTool(point);
  }
  release(view.pointAt(event, true));
});

view.element.addEventListener("pointercancel", () => release(null));
view.element.addEventListener("pointerleave", () => hover(null));
view.element.addEventListener("blur", () => release(null));
view.element.addEventListener("keyup", (event) => event.key === "Shift" && release(cursor));

view.element.addEventListener("keydown", (event) => {
  const arrow = ARROWS[event.key];
  if (event.ctrlKey || event.metaKey || event.altKey) {
    return;
  }
  if (arrow) {
    anchor = event.shiftKey ? (anchor ?? cursor) : null;
    cursor = view.step(cursor, ...arrow);
    hover(cursor);
    view.showRegion(anchor ? [anchor, cursor] : undefined);
    const { name, stone } = view.describe(cursor);
    byId("spoken").textContent = `${name}, ${stone ? COLOR_NAMES[stone] : "empty"}`;
  } else if (event.key === "Enter" || event.key === " ") {
    useTool(cursor);
  } else if (event.key === "Delete" || event.key === "Backspace") {
    edit({ edit: "place", point: cursor });
  } else if (event.key === "Escape") {
    edit({ edit: "whole-board" });
  } else {
    return;
  }
  event.preventDefault();
});

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (event.altKey || (event.target instanceof Element && event.target.closest("dialog, select, input:not([type])"))) {
    return;
  }
  const move = key.length === 1 && lettered[LETTERS.indexOf(key)];
  if (event.ctrlKey || event.metaKey) {
    if (key === "z" || key === "y") {
      event.preventDefault();
      retrace(key === "y" || event.shiftKey ? "redo" : "undo");
    }
  } else if (move) {
    play(move);
  }
});
