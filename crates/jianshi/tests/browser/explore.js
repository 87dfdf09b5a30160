// Tables, their plots and their files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { downloaded, press, scenario, sees } from "./harness.js";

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

scenario("the CSV is of what the controls say, and there is none after an error", { view: "explore", game: "bash:3", numeral: "base:3" }, async (page) => {
  await sees(page, "#tally", "Losing positions");
  await page.fill("#max", "8");
  assert.equal(readFileSync(await downloaded(page, "Download CSV"), "utf8"), "n,n_base3\n0,0\n4,11\n8,22\n");
  await page.fill("#max", "many");
  await press(page, "Download CSV");
  await sees(page, "#problem", "many");
  await page.fill("#max", "3");
  assert.equal(readFileSync(await downloaded(page, "Download CSV"), "utf8"), "n,n_base3\n0,0\n");
});

scenario("a condition sees every order, unless the switch says not", { view: "explore", game: "wythoff", max: "7", where: "a > b" }, async (page) => {
  await sees(page, "#tally", "Losing positions: 3");
  await page.check("#sorted");
  await sees(page, "#tally", "Losing positions: 0");
});

scenario("a period lines up in the table of values", { view: "explore", subject: "values", game: "kayles" }, async (page) => {
  await sees(page, "#tally", "period 12");
  const row = (index) => page.locator("tbody tr").nth(index).locator("td").allTextContents();
  assert.equal((await row(6)).length, 12);
  assert.deepEqual(await row(6), await row(7));
});

scenario("a long table shows how far it has come, and stops", { view: "explore", game: "wythoff", heaps: "4", max: "700", where: "a == 699" }, async (page) => {
  await page.locator("#progress[value]").waitFor();
  await page.keyboard.press("Escape");
  await sees(page, "#problem", "Stopped");
  await page.fill("#max", "3");
  await page.keyboard.press("Enter");
  await sees(page, "#tally", "Losing positions: 0");
});

scenario("the misère quotient shows each heap's class and genus", { view: "explore", subject: "quotient", game: "0.75" }, async (page) => {
  await sees(page, "#presentation", "has order 8");
  assert.deepEqual(await page.locator("tbody tr:last-child td").allTextContents(), ["ab2", "113"]);
  assert.equal(JSON.parse(readFileSync(await downloaded(page, "Download certificate"), "utf8")).order, 8);
  await page.fill("#max", "2");
  assert.equal(readFileSync(await downloaded(page, "Download CSV"), "utf8"), "n,class,grundy,misere\n0,1,0,1 2 0\n1,a,1,0 3 1\n2,b,2,2 0\n");
});
