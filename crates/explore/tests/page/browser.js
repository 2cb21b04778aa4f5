// Starts `kifu explore` and Chromium. KIFU and CHROMIUM name the programs, if they are not the usual ones.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const KIFU = process.env.KIFU ?? fileURLToPath(new URL("../../../../target/debug/kifu", import.meta.url));

export async function startExplorer(args, cwd, port = 0) {
  const child = spawn(KIFU, ["explore", "--no-open", "--port", port, ...args], {
    cwd,
    stdio: ["pipe", "pipe", "ignore"],
  });
  const [url] = await once(createInterface(child.stdout), "line");
  const ended = once(child, "exit");
  return { url, input: child.stdin, stop: () => child.kill() && ended };
}

export function startBrowser() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}

/** Waits until the page shows the answer to its address, with the rows of the list. */
export const settled = (page) =>
  page.waitForFunction(() => {
    const answer = document.getElementById("answer");
    return answer.ariaBusy === "false" && (answer.hidden || !document.getElementById("games").ariaBusy);
  });

/** Where a point such as `pd` is in the window. */
export function place(page, [column, row], board = "#board") {
  return page.locator(`${board} > svg:last-child`).evaluate(
    (image, lines) => {
      const [x, y] = lines.map((line) => 42 + 32 * line);
      const at = new DOMPoint(x, y).matrixTransform(image.getScreenCTM());
      return [at.x, at.y];
    },
    [column, row].map((letter) => letter.charCodeAt(0) - 97),
  );
}

/** Does something that changes the query, and waits for the answer. */
export async function changing(page, action) {
  const before = await page.evaluate(() => location.search);
  await action();
  await page.waitForFunction((search) => location.search !== search, before);
  await settled(page);
}

export const click = (page, point) => changing(page, async () => page.mouse.click(...(await place(page, point))));

export const drag = (page, from, to) =>
  changing(page, async () => {
    await page.mouse.move(...(await place(page, from)));
    await page.mouse.down();
    await page.mouse.move(...(await place(page, to)), { steps: 3 });
    await page.mouse.up();
  });
