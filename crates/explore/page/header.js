// Saving the answer, and the choice of light or dark.

import { byId, notify } from "./dom.js";

export function showLinks() {
  for (const link of byId("save").querySelectorAll("a")) {
    link.search = location.search;
  }
}

byId("copy").addEventListener("click", () => {
  navigator.clipboard.writeText(byId("command").textContent).then(
    () => notify("the command is copied"),
    () => notify("the browser did not allow that; select the command and copy it"),
  );
});

const { style } = document.documentElement;
style.colorScheme = localStorage.getItem("theme") ?? "";

byId("theme").addEventListener("click", () => {
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const chosen = (style.colorScheme || usual) === "dark" ? "light" : "dark";
  style.colorScheme = chosen === usual ? "" : chosen;
  localStorage.setItem("theme", style.colorScheme);
});
