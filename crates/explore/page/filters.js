// The form that narrows the games. Each control is named as its parameter is.

import { change, parameters } from "./address.js";
import { byId } from "./dom.js";
import { completeNames } from "./names.js";

const form = byId("filters", HTMLFormElement);
const controls = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([...form.querySelectorAll("[name]")]);

/**
 * @param {Element} control
 * @returns {control is HTMLInputElement & { type: "checkbox" }}
 */
const isSwitch = (control) => control.matches("[type=checkbox]");

export function showFilters() {
  for (const control of controls) {
    const value = parameters().get(control.name) ?? "";
    control.ariaInvalid = null;
    if (isSwitch(control)) {
      control.checked = value === control.value;
    } else if (control !== document.activeElement || control.dataset.shown !== value) {
      // What is being typed outlasts a change to the rest of the query.
      control.value = value;
    }
    control.dataset.shown = value;
  }
}

/** Marks the control that a message of the server's is about, if any. @param {string} message */
export function blameFilter(message) {
  const control = controls.find(({ name }) => message.startsWith(`${name}:`));
  control?.setAttribute("aria-invalid", "true");
  return Boolean(control);
}

/** The same text for the same filters. */
export const filterValues = () => JSON.stringify(controls.map(({ name }) => parameters().get(name)));

export function clearFilters() {
  change({ ...Object.fromEntries(controls.map(({ name }) => [name, ""])), "in-order": "" });
}

for (const control of controls) {
  control.addEventListener("change", () => {
    change({ [control.name]: isSwitch(control) && !control.checked ? "" : control.value.trim() });
  });
  if (control instanceof HTMLInputElement && ["player", "opponent"].includes(control.name)) {
    completeNames(control);
  }
}

form.addEventListener("reset", (event) => {
  event.preventDefault();
  clearFilters();
});
