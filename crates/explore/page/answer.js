// Runs the query's search, and shows what came of it: the results, or why there are none.

import { change, parameters } from "./address.js";
import { Latest } from "./api.js";
import { showChart } from "./chart.js";
import { button, byId, count, grouped, html, percent, sentence } from "./dom.js";
import { retrace, showLetters, stacks } from "./editor.js";
import { blameFilter, clearFilters } from "./filters.js";
import { requestGames, showGames } from "./games.js";
import { showMoves } from "./moves.js";

/** @import { Answer, Board, Counted } from "./api.js" */

const [results, state, latest] = [byId("answer"), byId("state"), new Latest()];

/**
 * @param {Promise<Board>} drawn The letters wait for the board that they go on.
 * @param {Promise<Counted[]>} loaded The sizes of the games' boards.
 */
export async function search(drawn, loaded) {
  const [found, rows] = [latest.request(`search${location.search}`), requestGames()];
  results.ariaBusy = "true";
  showLetters([]);
  byId("command").textContent = "";
  try {
    /** @type {[Answer, Board, Counted[]]} */
    const [answer, board, sizes] = await Promise.all([found, drawn, loaded]);
    byId("command").textContent = answer.command;
    if (answer.listed > 0) {
      showAnswer(answer);
      showGames(answer.listed, rows);
    } else {
      showNoMatch(answer, board, sizes);
    }
  } catch (error) {
    showFailure(error);
  }
  results.ariaBusy = "false";
}

/** @param {Answer} answer */
function showAnswer(answer) {
  const { games, searched, hits, listed } = answer;
  [state.hidden, results.hidden] = [true, false];
  const share = ` of ${grouped(searched)} (${percent(games, searched)})${hits > games ? `, ${count(hits, "hit")}` : ""}`;
  const rest = listed > games ? `, ${grouped(games)} from an empty board` : share;
  byId("totals").replaceChildren(count(listed, "game"), html("span", { class: "hint" }, rest));
  showLetters(answer.next);
  showMoves(answer);
  showChart(answer);
}

/** @type {(title: string, advice: string, ...actions: (HTMLElement | false)[]) => void} */
function showState(title, advice, ...actions) {
  [state.hidden, results.hidden] = [false, true];
  const toolbar = html("div", { class: "toolbar" }, ...actions.filter((action) => action !== false));
  state.replaceChildren(html("h2", {}, title), html("p", {}, advice), toolbar);
}

/** @type {(answer: Answer, board: Board, sizes: Counted[]) => void} */
function showNoMatch({ searched, ranked_in_dan }, board, sizes) {
  if (sizes.length === 0) {
    const advice = "End the command with Ctrl-C, and give it a file, a folder or an archive that has game records.";
    showState("No games were loaded", advice);
  } else if (!sizes.some(({ name }) => name === board.address.size)) {
    showState("No game has this size of board", "Choose another size above the board.");
  } else if (searched === 0) {
    const advice = ranked_in_dan
      ? `${count(ranked_in_dan, "game")} have ranks such as 9d, as many collections write 9p. Ask for d in place of p.`
      : "Loosen a filter, or choose another size of board.";
    showState("No game passes the filters", advice, button(clearFilters, {}, "Clear filters"));
  } else {
    const isSequence = board.is_in_order && board.moves.length > 1;
    showState(
      `None of ${count(searched, "game")} has this position`,
      `Take back a move, or drag across the board to search a ${parameters().has("region") ? "smaller " : ""}region.`,
      parameters().has("to-play") && button(() => change({ "to-play": "" }), {}, "Let either play next"),
      stacks.undo.length > 0 && button(() => retrace("undo"), {}, "Undo"),
      isSequence && button(() => change({ "in-order": "false" }), {}, "Search in any order"),
    );
  }
}

/** @param {unknown} error */
function showFailure(error) {
  if (error instanceof Error && blameFilter(error.message)) {
    showState("A filter is not understood", sentence(error), button(clearFilters, {}, "Clear filters"));
  } else {
    const afresh = button(() => location.assign("."), {}, "Start afresh");
    showState(
      "The search failed",
      sentence(error),
      stacks.undo.length > 0 && button(() => retrace("undo"), {}, "Undo"),
      afresh,
    );
  }
}
