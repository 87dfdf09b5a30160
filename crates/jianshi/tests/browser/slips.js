// The move that was meant is the move that is played.

import assert from "node:assert/strict";
import { button, heaps, holds, movesMade, press, scenario, sees, type } from "./harness.js";

scenario("a number alone is how many to take", { game: "bash:3", numbers: "8", level: "human" }, async (page) => {
  await sees(page, "#status", "Player 1");
  await type(page, "3");
  await movesMade(page, 1);
  await type(page, "２");
  await movesMade(page, 2);
  assert.deepEqual(await heaps(page), [3]);
});

for (const pins of [[1, 3], [1, 5]]) {
  scenario(`pins ${pins} are not side by side`, { game: "kayles", numbers: "5 7", level: "human" }, async (page) => {
    for (const pin of pins) await press(page, `Match ${pin} of heap 1`);
    await press(page, "Move");
    await sees(page, "#remark", "side by side");
    assert.deepEqual(await heaps(page), [5, 7]);
  });
}

scenario("a double click makes one move", { game: "nim", numbers: "9", level: "human" }, async (page) => {
  await page.click("#options summary");
  await page.locator("#option-list button").first().click();
  await movesMade(page, 1);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await type(page, "take 3");
  await sees(page, "#history li:nth-child(2)", "take 3");
  await button(page, "Undo").dblclick({ delay: 100 });
  await sees(page, "#status", "Player 2");
  assert.deepEqual(await heaps(page), [8]);
});

scenario("Enter plays the cell in focus, or the hint", { game: "nim", numbers: "6 1", board: "chalk", level: "human" }, async (page) => {
  await page.locator(".chip").first().focus();
  for (const key of ["ArrowRight", "Enter", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await movesMade(page, 1);
  assert.deepEqual(await heaps(page), [4, 1]);
  await page.keyboard.press("h");
  await holds(page, "#move", "take 3 from heap 1, leaving 1 1");
  await page.keyboard.press("Enter");
  await movesMade(page, 2);
  assert.deepEqual(await heaps(page), [1, 1]);
});

scenario("no verdict outlives its position", {}, async (page) => {
  await sees(page, "#explanation", "The player to move wins");
  await page.evaluate(() => {
    const text = (id) => document.getElementById(id).textContent;
    const look = () => text("status") === "Thinking…" && (window.whileThinking = text("explanation") + text("outcome"));
    new MutationObserver(look).observe(document.body, { subtree: true, childList: true });
  });
  await type(page, "1 4 5");
  await movesMade(page, 2);
  assert.equal(await page.evaluate(() => window.whileThinking), "");
});

scenario("changing the opponent leaves the past alone", { game: "nim", numbers: "2", level: "human", moves: "1,0" }, async (page) => {
  await sees(page, "#status", "Player 2 wins");
  await page.selectOption("#level", "perfect");
  await page.reload();
  await sees(page, "#status", "Player 2 wins");
  await sees(page, "#history", "Player 1: take 1");
});
