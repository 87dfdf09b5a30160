// Nothing typed is lost, Back works, and a link restores what its sender saw.

import assert from "node:assert/strict";
import { test } from "node:test";
import { heaps, holds, movesMade, newPage, press, scenario, sees, startServer, type } from "./harness.js";

scenario("Back returns through views and games", { level: "human" }, async (page) => {
  await sees(page, "#status", "Player 1");
  await type(page, "1 4 5");
  await movesMade(page, 1);
  await page.selectOption("#preset", "wythoff");
  await sees(page, "#game-rules", "Wythoff");
  await press(page, "Explore");
  await press(page, "中文");
  await page.goBack();
  await sees(page, "#game-rules", "威佐夫");
  await page.goBack();
  await movesMade(page, 1);
  assert.deepEqual(await heaps(page), [1, 4, 5]);
  await page.goForward();
  await movesMade(page, 0);
});

scenario("typed heaps and moves outlast the language, the board and a reload", {}, async (page) => {
  await sees(page, "#status", "Your move");
  await page.fill("#numbers", "7 8");
  await page.fill("#move", "take 2");
  await press(page, "Chalkboard");
  await press(page, "中文");
  await page.reload();
  await holds(page, "#move", "take 2");
  assert.equal(await page.inputValue("#numbers"), "7 8");
  assert.deepEqual(await heaps(page), [3, 4, 5]);
});

scenario("rules typed in Explore outlast a numeral, a view and an example", { view: "explore" }, async (page) => {
  const rules = "n -> n - k if k <= 5";
  await page.fill("#game", rules);
  await press(page, "Pell");
  await sees(page, "#tally", "Losing positions: 34");
  await page.click('[data-view="prove"]');
  await holds(page, "#rules", rules);
  await page.selectOption("#example", "halfExample");
  await page.selectOption("#example", "bashExample");
  await page.selectOption("#example", "own");
  await holds(page, "#rules", rules);
});

scenario("a link brings its language, axes and zoom", { view: "explore", max: "9" }, async (page) => {
  await page.locator("#axes select").last().selectOption("c");
  await press(page, "Zoom in");
  const other = await newPage({ locale: "zh-CN" });
  await other.goto(page.url());
  await sees(other, "#tally", "Losing positions");
  const picture = (page) => page.locator("#plot").evaluate((canvas) => canvas.toDataURL());
  assert.equal(await picture(other), await picture(page));
  await other.close();
});

test("the server's --lang is the page's", async () => {
  const [address, stop] = await startServer("--lang=zh");
  const page = await newPage({ locale: "en-GB" });
  try {
    await page.goto(address);
    await sees(page, "#status", "轮到你了");
  } finally {
    await page.close();
    stop();
  }
});
