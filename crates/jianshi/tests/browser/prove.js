// Proofs, from the editor.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { downloaded, holds, press, scenario, sees } from "./harness.js";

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

scenario("what is shown is what is proved", { view: "prove" }, async (page) => {
  await holds(page, "#proof-heaps", "3");
  await page.fill("#rules", "n -> n - k ");
  await page.click("#prove-button");
  await sees(page, "#law", "every column");
  await sees(page, "#names", "a, b, c");
});

scenario("a cycle is reported", { view: "prove", game: "(a, b) -> (b, a) if a != b", proved: 1 }, async (page) => {
  await sees(page, "#names", "a, b");
  await sees(page, "#rule-error", /cycle|never end|for ever|forever/);
});

scenario("the lesson's numeral is the proof's, and is named in Chinese", { view: "prove", game: "bash:2", numeral: "base:3", proved: 1, lang: "zh" }, async (page) => {
  await sees(page, "#law", "三进制");
  await sees(page, "#legend", "三进制");
});

scenario("a proof goes on in another language, and stops", { view: "prove", game: "wythoff", heaps: "4", proved: 1 }, async (page) => {
  await sees(page, "#elapsed", "2 s");
  await page.locator("#language").press("Enter");
  await sees(page, "#elapsed", "计算中");
  assert.match(await page.textContent("#elapsed"), /[2-9]|\d\d/);
  await press(page, "停止");
  await sees(page, "#verdict", "已停止");
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "再试一次");
});

for (const game of ["bash:18", "symmetric; (a, b) -> (a - k, b); (a, b) -> (a - k, b - k) if k <= 2"]) {
  scenario(`nothing covers a label in the automaton of ${game}`, { view: "prove", game, proved: 1 }, async (page) => {
    await page.locator(".state").first().waitFor();
    const boxes = await page.locator(".state, .letters text").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    const overlap = (one, other) =>
      Math.min(one.right, other.right) > Math.max(one.left, other.left) && Math.min(one.bottom, other.bottom) > Math.max(one.top, other.top) + 3;
    assert.ok(!boxes.some((one, index) => boxes.slice(0, index).some((other) => overlap(one, other))));
  });
}
