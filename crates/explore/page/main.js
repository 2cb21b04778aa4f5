// The page shows whatever its address says. Every control only changes the address.

import { change, onQuery, parameters } from "./address.js";
import { search } from "./answer.js";
import { Latest } from "./api.js";
import { showBoard } from "./editor.js";
import { showFilters } from "./filters.js";
import { followAgain, showFollowed } from "./follow.js";
import { showLinks } from "./header.js";
import { watchLoading } from "./status.js";
import { showSizes, showToolbar } from "./toolbar.js";
import { showViewer } from "./viewer.js";

const latest = new Latest();

// For refused.js, which leads a bookmark from an earlier run here.
localStorage.setItem("path", location.pathname);

const loaded = watchLoading().then(({ sizes }) => {
  showSizes(sizes);
  if (sizes.length > 0 && !parameters().has("size")) {
    change({ size: sizes[0].name }, { hash: location.hash, replaces: true });
  }
  return sizes;
});

async function drawBoard() {
  /** @type {import("./api.js").Board} */
  const board = await latest.request(`board${location.search}`);
  showBoard(board);
  showToolbar(board);
  showFollowed();
  return board;
}

onQuery(() => {
  search(drawBoard(), loaded);
  showFilters();
  showLinks();
  followAgain();
});

addEventListener("popstate", showViewer);
showViewer();
