// Whole games, on each board.

import assert from "node:assert/strict";
import { heaps, movesMade, playOut, press, scenario, sees, type } from "./harness.js";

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

scenario("a heap is split by pointing at a gap, and a hint marks its split", { game: "grundy", numbers: "9", level: "human" }, async (page) => {
  await press(page, "Hint");
  await page.locator('.cut[aria-pressed="true"]').waitFor();
  await page.reload();
  await press(page, "Split heap 1 after match 4");
  await press(page, "Move");
  await movesMade(page, 1);
  assert.deepEqual(await heaps(page), [4, 5]);
  await sees(page, "#no-board", "Only the matches");
});

scenario("the rules are in words, with the limit by the heap", { game: "bash:3", numbers: "2 + euclid 5 8 + 0.07 4", misere: 1 }, async (page) => {
  await sees(page, "#game-rules", "Bash's game: take 1 to 3 from one heap");
  await sees(page, "#game-rules", "take 2 from a heap, leaving nothing or one piece or two pieces of it");
  assert.doesNotMatch(await page.textContent("#game-rules"), /zero wins|->/);
  await sees(page, ".name", "take at most 2");
  await press(page, "中文");
  await sees(page, "#board h3", "欧几里得博弈");
});

scenario("a reply that is stopped leaves the board, the history and Undo", { game: "squares", numbers: "300000000", why: "" }, async (page) => {
  await sees(page, "#status", "Your move");
  await type(page, "take 1 from 1");
  await press(page, "Stop");
  await sees(page, "#remark", "Stopped");
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Try again");
  assert.deepEqual(await heaps(page), [299999999]);
  await sees(page, "#history", "You: take 1");
  await press(page, "Undo");
  await movesMade(page, 0);
});
