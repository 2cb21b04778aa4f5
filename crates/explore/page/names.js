// Completes a player's name as it is typed. A `datalist` would hide the names that match only
// without their accents or spaces.

import { Latest } from "./api.js";
import { grouped, html, notify } from "./dom.js";

/** @import { Counted } from "./api.js" */

/** @param {HTMLInputElement} input */
export function completeNames(input) {
  const list = html("div", { role: "listbox", id: `${input.name}-names`, hidden: true });
  const latest = new Latest();
  /** @type {Counted[]} */
  let players = [];
  let active = -1;

  /** @param {Counted[]} found */
  function show(found, place = -1) {
    [players, active] = [found, place];
    const options = players.map(({ name, games }, index) => {
      const attributes = { role: "option", id: `${list.id}-${index}`, "aria-selected": index === active };
      const option = html("div", attributes, html("bdi", {}, name), html("span", { class: "hint" }, grouped(games)));
      option.addEventListener("click", () => choose(name));
      return option;
    });
    list.replaceChildren(...options);
    list.hidden = players.length === 0;
    input.ariaExpanded = String(!list.hidden);
    input.setAttribute("aria-activedescendant", options[active]?.id ?? "");
  }

  function close() {
    latest.cancel();
    show([]);
  }

  /** @param {string} name */
  function choose(name) {
    input.value = name;
    close();
    input.dispatchEvent(new Event("change"));
  }

  function complete() {
    latest.request(`players?${new URLSearchParams({ part: input.value })}`).then(show, notify);
  }

  input.after(list);
  input.role = "combobox";
  input.setAttribute("aria-controls", list.id);
  close();
  input.addEventListener("input", complete);
  input.addEventListener("blur", close);
  // The input must keep the focus until the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) {
      return;
    }
    if (step && list.hidden) {
      complete();
    } else if (step) {
      event.preventDefault();
      show(players, Math.max(-1, Math.min(active + step, players.length - 1)));
    } else if (event.key === "Enter") {
      choose(players[active]?.name ?? input.value);
    } else if (event.key === "Escape") {
      close();
    }
  });
}
