// The page, in headless Chromium. `cargo test` runs this, and names the binary and the browser.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

let server, browser, address;

before(async () => {
  server = spawn(process.env.JIANSHI, ["serve", "--port=0"], { stdio: ["ignore", "pipe", "ignore"] });
  address = String(await once(server.stdout, "data")).trim();
  browser = await chromium.launch({ executablePath: process.env.JIANSHI_BROWSER });
});

after(async () => {
  server.kill();
  await browser?.close();
});

/** Runs `steps` on a page with this state, and fails on any script error or breach of the security policy. */
function scenario(name, state, steps, options = {}) {
  test(name, async () => {
    const page = await browser.newPage({ locale: "en-GB", ...options });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Security Policy|Trusted/.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => request.url().includes(address.slice(0, -1)) || faults.push(request.url()));
    await page.goto(`${address}#${new URLSearchParams(state)}`);
    await steps(page);
    assert.deepEqual(faults, []);
    await page.close();
  });
}

const sees = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const heaps = async (page) => (await page.locator(".name b").allTextContents()).map(Number);
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return download.path();
}

/** Makes moves until the game ends, and gives its last word. */
async function playOut(page, makeMove) {
  for (;;) {
    await sees(page, "#status", /Your move|win\./);
    const status = await page.textContent("#status");
    if (status !== "Your move") return status;
    const made = await page.locator("#history li").count();
    await makeMove();
    await page.locator("#history li").nth(made).waitFor();
  }
}

scenario("a whole game of matches is won by Nim's law", {}, async (page) => {
  const result = await playOut(page, async () => {
    const sizes = await heaps(page);
    const total = sizes.reduce((total, size) => total ^ size);
    const heap = sizes.findIndex((size) => (size ^ total) < size);
    await press(page, `Take ${sizes[heap] - (sizes[heap] ^ total)} from heap ${heap + 1}`);
    await press(page, "Move");
  });
  assert.equal(result, "You win.");
});

scenario("a whole game on the chalkboard is lost from the keyboard", { game: "wythoff", numbers: "3 4", board: "chalk" }, async (page) => {
  const result = await playOut(page, async () => {
    await page.locator(".chip").nth((await heaps(page))[0] > 0 ? 0 : 1).focus();
    for (const key of ["ArrowRight", "Space", "Enter"]) await page.keyboard.press(key);
  });
  assert.equal(result, "I win.");
  await sees(page, ".review", "thrown away at move 1");
});

scenario("a whole game with the queen is won on the revealed squares", { game: "wythoff", numbers: "9 12", board: "queen" }, async (page) => {
  await page.locator(".square").first().waitFor();
  assert.equal(await page.locator(".losing").count(), 0);
  await page.click('.square[value="8 10"]');
  await sees(page, "#remark", "That is not a move");
  await page.check("#reveal");
  await page.locator(".losing").first().waitFor();
  assert.equal(await page.locator(".losing").count(), 9);
  assert.equal(await playOut(page, () => page.locator(".legal.losing").first().click()), "You win.");
});

scenario("a gap in a row of pins splits it", { game: "kayles", numbers: "7", level: "human" }, async (page) => {
  await press(page, "Match 3 of heap 1");
  await press(page, "Move");
  await sees(page, "#status", "Player 2");
  assert.deepEqual(await heaps(page), [2, 4]);
});

scenario("hints, undo and the explanation follow the game, and a reload restores it", {}, async (page) => {
  await sees(page, "#explanation", "The player to move wins");
  await press(page, "Hint");
  await sees(page, "#remark", "take 2 from heap 1");
  await page.fill("#move", "take 1 from 3");
  await page.keyboard.press("Enter");
  await sees(page, "#explanation", "The player to move loses");
  await press(page, "中文");
  await page.reload();
  await sees(page, "#history", "电脑");
  assert.deepEqual(await heaps(page), [0, 4, 4]);
  await press(page, "悔棋");
  await sees(page, "#explanation", "必胜。");
  assert.deepEqual(await heaps(page), [3, 4, 5]);
});

scenario("the table switches numerals, zooms and downloads", { view: "explore", game: "wythoff", max: "7" }, async (page) => {
  const lastRow = () => page.locator("tbody tr:last-child td").allTextContents();
  await sees(page, ".digits", "111");
  assert.deepEqual(await lastRow(), ["4", "7", "100", "111"]);
  await press(page, "Fibonacci");
  await sees(page, ".digits", "1010");
  assert.deepEqual(await lastRow(), ["4", "7", "101", "1010"]);
  assert.equal(readFileSync(await downloaded(page, "Download CSV"), "utf8"), "a,b,a_fibonacci,b_fibonacci\n0,0,0,0\n1,2,1,10\n3,5,100,1000\n4,7,101,1010\n");
  const picture = () => page.locator("#plot").evaluate((canvas) => canvas.toDataURL());
  const whole = await picture();
  await press(page, "Zoom in");
  assert.notEqual(await picture(), whole);
  await press(page, "Grundy values");
  await page.locator(".zero").first().waitFor();
  assert.deepEqual(await lastRow(), ["7", "8", "6", "9", "0", "1", "4", "5"]);
});

scenario("Wythoff's law is proved from the editor, with a certificate that checks", { view: "prove" }, async (page) => {
  await page.waitForFunction(() => document.querySelector("#rules").value.includes("->"));
  await page.fill("#rules", "symmetric\n(a, b) -> (a - k, b)\n(a, b) -> (a - k, b - k)");
  await page.click("#prove-button");
  await sees(page, "#law", "trailing zeros in fibonacci");
  await page.reload();
  await sees(page, "#verdict", "Proved");
  const path = await downloaded(page, "Download certificate");
  assert.equal(spawnSync(process.env.JIANSHI, ["check", path]).status, 0);
  const states = new Set(JSON.parse(readFileSync(path, "utf8")).automaton.transitions.map(([, , to]) => to));
  assert.equal(await page.locator(".state").count(), states.size);
  await page.fill("#claim", "a == b");
  await page.keyboard.press("Enter");
  await sees(page, "#verdict", "Refuted");
});

scenario("a rule error is underlined in place, and rules stay text", { view: "prove", game: "n -> n - 1" }, async (page) => {
  await page.fill("#rules", "# 😀 <img src=x>\nn -> n - k if sqare(k)");
  await sees(page, "#rule-error", "line 2");
  assert.equal(await page.textContent("mark"), "sqare");
  await page.fill("#rules", "n -> n - k # <img src=x>");
  await page.fill("#claim", "n % 2 == zero");
  await sees(page, "mark", "zero");
  await press(page, "Play");
  await page.fill("#game", "<img src=x>");
  await press(page, "New game");
  await sees(page, "#problem", "<img src=x>");
  assert.equal(await page.locator("main img").count(), 0);
});

for (const [view, ready] of [["play", ".match"], ["explore", ".digits"], ["prove", ".state"]]) {
  scenario(`${view} fits a phone, and every control has a name`, { view, game: "wythoff", numbers: "9 14", proved: 1 }, async (page) => {
    await page.locator(ready).first().waitFor();
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    assert.equal(await page.getAttribute("html", "lang"), "zh");
    assert.equal(await page.getAttribute("html", "data-theme"), "dark");
    assert.doesNotMatch(await page.locator("body").ariaSnapshot(), /- (button|textbox|checkbox|combobox)(?! ")/);
  }, { viewport: { width: 360, height: 740 }, locale: "zh-CN", colorScheme: "dark" });
}
