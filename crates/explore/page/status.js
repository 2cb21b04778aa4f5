// Loading: how far it has come, and what could not be read.

import { request } from "./api.js";
import { baseName, byId, count, html } from "./dom.js";

/** @import { Counted, Status } from "./api.js" */

const POLL_MILLISECONDS = 200;

/** @returns {Promise<Status & { sizes: Counted[] }>} */
export async function watchLoading() {
  try {
    for (;;) {
      /** @type {Status} */
      const status = await request("status");
      show(status);
      if (status.sizes) {
        return { ...status, sizes: status.sizes };
      }
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    }
  } finally {
    byId("loading").hidden = true;
  }
}

/** @param {Status} status */
function show({ inputs, progress, games, repairs, passed_over, errors, first_errors }) {
  const names = inputs.map(baseName);
  const source = names.length > 3 ? `${names[0]} and ${names.length - 1} more` : names.join(", ");
  document.title = `${source} · kifu`;
  byId("source").textContent = `${source} · ${count(games, "game")}`;
  if (progress !== null) {
    byId("progress", HTMLProgressElement).value = progress;
  }

  const notes = [
    errors && `${count(errors, "error")} kept games out${errors > first_errors.length ? "; the first are below" : ""}.`,
    repairs && `${count(repairs, "fault")} could be repaired.`,
    passed_over && `${count(passed_over, "file")} did not have the name of a game record.`,
  ].filter(Boolean);
  const opener = byId("errors-button");
  opener.hidden = notes.length === 0;
  opener.className = errors ? "warning" : "hint";
  opener.textContent = errors ? `${count(errors, "error")} in loading` : "Notes on loading";
  byId("errors-summary").textContent = `${notes.join(" ")} The command kifu check shows each fault.`;
  byId("errors-list").replaceChildren(...first_errors.map((error) => html("li", { class: "warning" }, error)));
}
