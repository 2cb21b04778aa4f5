// Times clicks in the browser, from the release of the button to the frame that has the whole answer.
//
//     KIFU=target/release/kifu node crates/explore/benches/clicks.js games.sgf

import { changing, drag, place, settled, startBrowser, startExplorer } from "../tests/page/browser.js";

const ROUNDS = 5;
const LINES = {
  "whole board": { moves: ["pd", "dp", "pq", "dd", "qk", "nc"] },
  corner: { region: ["ka", "si"], moves: ["pd", "nc", "qf", "pb", "qc", "kc"] },
  side: { region: ["fa", "nf"], moves: ["jc", "je"] },
};

const [browser, explorer] = await Promise.all([startBrowser(), startExplorer(process.argv.slice(2))]);
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
await page.goto(`${explorer.url}?size=19`);
await settled(page);
console.log(await page.locator("#source").innerText());

await page.evaluate(() => {
  const [answer, games] = ["answer", "games"].map((id) => document.getElementById(id));
  addEventListener("pointerup", ({ timeStamp }) => {
    window.took = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (answer.ariaBusy === "false" && (answer.hidden || !games.ariaBusy)) {
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        }
      });
      observer.observe(answer, { attributeFilter: ["aria-busy"], subtree: true });
    });
  });
});

for (const [name, { region, moves }] of Object.entries(LINES)) {
  const times = moves.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    if (region) {
      await drag(page, ...region);
    }
    for (const [index, point] of moves.entries()) {
      // A hand rests on a point before it clicks.
      await page.mouse.move(...(await place(page, point)));
      await page.waitForTimeout(100);
      await page.mouse.down();
      await page.mouse.up();
      times[index].push(await page.evaluate(() => window.took));
    }
    for (const name of region ? ["Clear", "Whole board"] : ["Clear"]) {
      await changing(page, () => page.getByRole("button", { name, exact: true }).click());
    }
  }
  const medians = times.map((all) => Math.round(all.sort((a, b) => a - b)[ROUNDS >> 1]));
  console.log(
    `${name}: median of each move ${medians.join(", ")} ms; slowest ${Math.round(Math.max(...times.flat()))} ms`,
  );
}
await Promise.all([browser.close(), explorer.stop()]);
