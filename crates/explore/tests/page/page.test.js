import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { changing, click, drag, KIFU, settled, startBrowser, startExplorer } from "./browser.js";

const HOSTILE = "<img src=x onerror=alert(1)>";
const GAMES = `
(;PB[李世石]BR[9p]PW[${HOSTILE}]DT[2016]RE[B+R];B[pd];W[qc]C[${HOSTILE}]LB[qc:<&>](;B[qd];W[pc])(;B[pc]C[The other side.];W[qd]))
(;PB[Go Seigen]BR[9p]PW[이창호]DT[1990]RE[W+R];B[dp]SBKV[50];W[cq]SBKV[48];B[cp]SBKV[20])
(;PB[Gō Seigen]PW[藤沢秀行]DT[1955]RE[B+2];B[qc];W[pd];B[pc])
(;SZ[9];B[ee])`;

const folder = mkdtempSync(join(tmpdir(), "kifu-"));
let browser, explorer, context, page, faults;

before(async () => {
  writeFileSync(join(folder, "games.sgf"), GAMES);
  [browser, explorer] = await Promise.all([startBrowser(), startExplorer(["games.sgf"], folder)]);
});

after(async () => {
  await Promise.all([browser.close(), explorer.stop()]);
  rmSync(folder, { recursive: true });
});

beforeEach(async () => {
  context = await browser.newContext({
    viewport: { width: 1400, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  page = await context.newPage();
  faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
  page.on("request", (request) => new URL(request.url()).hostname === "127.0.0.1" || faults.push(request.url()));
});

afterEach(async () => {
  await context.close();
  assert.deepEqual(faults, []);
});

async function open(query = "", url = explorer.url) {
  await page.goto(`${url}?size=19&${query}`);
  await settled(page);
}

async function withExplorer(args, action, port) {
  const other = await startExplorer(args, folder, port);
  try {
    return await action(other);
  } finally {
    await other.stop();
  }
}

const text = (selector) => page.locator(selector).innerText();
const cells = (selector) => page.locator(selector).allInnerTexts();
const parameter = (name) => new URL(page.url()).searchParams.get(name);
const press = (key) => changing(page, () => page.keyboard.press(key));
const choose = (name) => changing(page, () => page.getByRole("button", { name, exact: true }).last().click());
const sees = (selector, hasText) => page.locator(selector, { hasText }).waitFor();

test("a joseki is played, and its counts are those of the copied command", async () => {
  await open();
  await drag(page, "ma", "sg");
  await click(page, "pd");
  await click(page, "qc");
  assert.equal(await text("#totals"), "2 games of 3 (66.7%)");
  assert.deepEqual(await cells("#moves td"), ["a\nR16", "2", "100.0%", "50.0%", "1990–2016"]);
  assert.deepEqual(await page.locator("#board .letter").allTextContents(), ["a"]);
  assert.equal(
    await page.locator("#chart .bar").last().getAttribute("title"),
    "2015–2016: 1 hit\na, Black R16: 100.0%",
  );

  await page.getByText("Save…").click();
  await page.getByText("Copy the command").click();
  const command = await page.evaluate(() => navigator.clipboard.readText());
  const script = `kifu() { "$KIFU" "$@"; }; ${command} --format json`;
  const found = JSON.parse(execFileSync("sh", ["-c", script], { cwd: folder, env: { ...process.env, KIFU } }));
  assert.deepEqual([found.games, found.searched, found.next[0].hits], [2, 3, 2]);

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("The matching games").click()]);
  assert.equal(download.suggestedFilename(), "games.sgf");
  assert.equal(readFileSync(await download.path(), "utf8").match(/PB/g).length, 2);

  await page.keyboard.press("Escape");
  await changing(page, () => page.getByLabel("Moves in this order").uncheck());
  assert.equal(await text("#totals"), "3 games of 3 (100.0%)");
  await choose("Play Black R16");
  assert.equal(parameter("moves"), "Bpd.Wqc.Bqd");
});

test("undo, redo, Back and a reload keep the query", async () => {
  await open();
  await click(page, "pd");
  await page.getByLabel("Wildcard: anything").check();
  await click(page, "qc");
  await choose("Turn");
  assert.deepEqual([parameter("moves"), parameter("points")], ["Bpp", "*qq"]);
  await choose("Clear");
  await choose("Undo");
  await press("Control+z");
  assert.equal(parameter("moves"), "Bpd");
  await choose("Redo");
  assert.equal(parameter("moves"), "Bpp");
  await changing(page, () => page.goBack());
  await page.reload();
  await settled(page);
  assert.deepEqual([parameter("points"), await text("#played")], ["*qc", "1Q16"]);
  await changing(page, () => page.getByLabel("Board size").selectOption("9"));
  assert.equal(await text("#totals"), "1 game of 1 (100.0%)");
});

test("Undo takes back a move after Back too", async () => {
  await open();
  await click(page, "pd");
  await click(page, "qc");
  await changing(page, () => page.goBack());
  await choose("Undo");
  assert.equal(parameter("moves"), null);
});

test("a next move that is chosen twice in haste is played once", async () => {
  await open();
  const edits = [];
  page.on("request", (request) => request.method() === "POST" && edits.push(request.postDataJSON().edit));
  await page.evaluate(() => {
    for (const selector of ["#moves button", "#moves button", "#turn"]) {
      document.querySelector(selector).click();
    }
  });
  await page.waitForURL(/turn=B/);
  assert.deepEqual(edits, ["play", "pass"]);
});

test("problems are listed by their files, and lead to a query", async () => {
  writeFileSync(join(folder, "problem.sgf"), "(;AB[aa]AW[bb]PL[W](;W[ab];B[cc])(;W[ab]))");
  await withExplorer(["problem.sgf"], async ({ url }) => {
    await open("", url);
    assert.equal(await text("#totals"), "1 game, 0 from an empty board");
    await page.locator("#rows").getByText("problem.sgf").click();
    await sees("#node", "Start: White to play");
    assert.deepEqual(await page.locator("#game-board .letter").allTextContents(), ["2", "1"]);
    await press("s");
    assert.equal(await text("#totals"), "1 game of 1 (100.0%)");
  });
});

test("the keys alone make a query and walk through a game", async () => {
  await open();
  await page.locator("#board").focus();
  await press("Enter");
  await press("a");
  assert.equal(parameter("moves"), "Bpd.Wqc");
  await changing(page, async () => {
    await page.keyboard.down("Shift");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.up("Shift");
  });
  assert.equal(parameter("region"), "pc.qd");
  await press("Escape");

  await page.locator("#games").press("Enter");
  await sees("#node", "Move 2: White R17");
  assert.equal(await text("#comment"), HOSTILE);
  assert.ok((await text("#players")).includes(HOSTILE));
  assert.equal(await page.locator("#game-board text", { hasText: "<&>" }).count(), 1);
  assert.equal(await page.locator("main img, dialog img").count(), 0);
  for (const [key, shown] of [
    ["ArrowRight", "Black R16"],
    ["ArrowDown", "Black Q17 · in a variation"],
    ["End", "Move 4"],
    ["Home", "Start"],
    ["m", "Move 2"],
    ["2", "Black Q17"],
  ]) {
    await page.keyboard.press(key);
    await sees("#node", shown);
  }
  assert.equal(await text("#comment"), "The other side.");
  await press("s");
  assert.equal(parameter("points"), "Xpc.Oqc.Xpd");
  assert.equal(await page.locator("#viewer").isVisible(), false);
});

test("a game opens turned as the query is, with its win rate", async () => {
  await open("moves=Bpd.Wqc");
  await page.getByText("이창호").click();
  await sees("#node", "Move 2: White R17");
  const graph = await page.locator("#graph svg").boundingBox();
  await page.emulateMedia({ colorScheme: "dark" });
  const label = page.locator("#graph .mistake text").first();
  assert.equal(await label.evaluate((shown) => getComputedStyle(shown).fill), "rgb(242, 154, 127)");
  await page.mouse.click(graph.x + graph.width - 3, graph.y + graph.height / 2);
  await sees("#node", "Move 3: Black R16");
  await page.waitForURL(/node=3/);
  await page.reload();
  await sees("#node", "Move 3: Black R16");
  await page.keyboard.press("Escape");
  await page.waitForURL((url) => url.hash === "");
});

test("names are completed, and a bad or hopeless filter says what to do", async () => {
  await open();
  await page.getByLabel("Player").fill("goseig");
  await sees("[role=option]", "Gō Seigen");
  await page.keyboard.press("ArrowDown");
  await press("Enter");
  assert.deepEqual([parameter("player"), await cells("#rows .white")], ["Go Seigen", ["이창호", "藤沢秀行"]]);
  await changing(page, () => page.locator("[name=color]").selectOption("W"));
  assert.match(await text("#state"), /No game passes the filters/);
  await page.getByLabel("Ranks").fill("strong");
  await press("Enter");
  assert.match(await text("#state"), /Rank: expected/);
  assert.equal(await page.getByLabel("Ranks").getAttribute("aria-invalid"), "true");
  await page.getByText("Save…").click();
  assert.equal(await text("#save"), "There is nothing to save until the search has an answer.");
  await page.keyboard.press("Escape");
  await choose("Clear filters");
  await click(page, "aa");
  assert.match(await text("#state"), /None of 3 games has this position/);
  await choose("Undo");
  await open("moves=Bzz");
  assert.match(await text("#state"), /"zz" is no point.*Start afresh/s);
});

test("a dropped game shows where it leaves the database", async () => {
  await open();
  const drop = async (sgf) => {
    const dataTransfer = await page.evaluateHandle((bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([bytes], "mine.sgf"));
      return transfer;
    }, sgf);
    await page.dispatchEvent("body", "drop", { dataTransfer });
  };
  await changing(page, () => drop("(;B[dd];W[cc];B[ee])"));
  assert.match(await text("#follow-parts [aria-current=true]"), /Move 3, Black E15, leaves the last 3 games/);
  assert.equal(await text("#totals"), "3 games of 3 (100.0%)");
  assert.equal(await page.locator("#board .own").count(), 1);
  await changing(page, () =>
    page
      .getByLabel("Since")
      .fill("soon")
      .then(() => page.keyboard.press("Enter")),
  );
  await changing(page, () =>
    page
      .getByLabel("Since")
      .fill("1990")
      .then(() => page.keyboard.press("Enter")),
  );
  await sees("#follow-parts [aria-current=true]", "leaves the last 2 games");
  await changing(page, () => page.getByLabel("Moves in this order").check());
  await changing(page, () => drop("(;B[cc];W[dd];B[ee])"));
  assert.equal(await text("#totals"), "2 games of 2 (100.0%)");
  await changing(page, () => drop("(;SZ[13];B[cc])"));
  assert.match(await text("#state"), /No game has this size of board/);
  await drop("A shopping list");
  await sees("#notice", "Could not follow mine.sgf");
});

test("a newer query cancels a slow one, and the board does not wait for it", async () => {
  await open();
  await page.route(/search.*moves=Bpd$/, () => {});
  const cancelled = page.waitForEvent("requestfailed");
  await page.locator("#board").press("Enter");
  await sees("#played", "Q16");
  await click(page, "qc");
  assert.match((await cancelled).url(), /search.*moves=Bpd$/);
  assert.equal(await page.locator("#moves button").first().getAttribute("aria-label"), "Play Black R16");
});

test("a list of 400,000 games has only the rows in view, to its very end", async () => {
  writeFileSync(join(folder, "many.sgf"), `(;SZ[2]PB[first])${"(;SZ[2]PB[many])".repeat(399_998)}(;SZ[2]PB[the last])`);
  await withExplorer(["many.sgf"], async ({ url }) => {
    await page.goto(`${url}?sort=matched_at`);
    await sees("#rows", "first");
    assert.ok((await page.locator("#rows tr").count()) < 50);
    await page.locator("#games").press("End");
    await sees("#rows [aria-selected=true]", "the last");
    await changing(page, () => page.locator("th.black button").click());
    await changing(page, () => page.locator("th.black button").click());
    assert.equal(await page.locator("#rows .black").first().innerText(), "the last");
  });
});

test("loading shows its progress and its errors, and a stopped server says so", async () => {
  writeFileSync(join(folder, "broken.sgf.gz"), Buffer.from([0x1f, 0x8b, 8, 0]));
  await withExplorer(["broken.sgf.gz", "-"], async ({ url, input }) => {
    await page.goto(url);
    await sees("#loading", "Loading the games");
    input.end();
    await sees("#state", "No games were loaded");
    await page.getByText("1 error in loading").click();
    assert.match(await text("#errors-list"), /broken\.sgf\.gz/);
  });
  await page.locator("#board").press("Enter");
  await sees("#notice", "run kifu explore again");
});

test("what is typed during loading stays", async () => {
  await withExplorer(["games.sgf", "-"], async ({ url, input }) => {
    await page.goto(url);
    await page.getByLabel("Since").fill("19");
    await changing(page, () => input.end());
    assert.equal(await page.getByLabel("Since").inputValue(), "19");
  });
});

test("a bookmark works in a later run, once its address has been opened", async () => {
  const bookmark = await withExplorer(["games.sgf"], async ({ url }) => {
    await open("moves=Bpd", url);
    return page.url();
  });
  const later = async ({ url }) => {
    await page.goto(bookmark).catch(() => {});
    await page.waitForFunction(() => localStorage.getItem("path") === null);
    await sees("h1", "This address is not the explorer's");
    await open("", url);
    await page.goto(bookmark, { waitUntil: "commit" });
    await sees("#played", "Q16");
  };
  await withExplorer(["games.sgf"], later, new URL(bookmark).port);
});

test("the board keeps its shape, and its toolbars stay in a low window", async () => {
  for (const [size, aspect] of Object.entries({ 19: 1, "9x13": 340 / 468, "19x5": 660 / 212 })) {
    await page.goto(`${explorer.url}?size=${size}`);
    await settled(page);
    for (const [width, height] of [
      [1280, 720],
      [1024, 600],
    ]) {
      await page.setViewportSize({ width, height });
      const board = await page.locator("#board").boundingBox();
      assert.ok(Math.abs(board.width / board.height - aspect) < 0.02, `${size} in ${width}`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), height);
    }
  }
});

test("it fits a narrow window, and is dark where that is wanted", async () => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.emulateMedia({ colorScheme: "dark" });
  await open("moves=Bpd");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const background = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  assert.equal(await background(), "rgb(23, 22, 21)");
  await page.getByLabel("Switch between light and dark").click();
  await page.reload();
  assert.equal(await background(), "rgb(244, 241, 234)");
});
