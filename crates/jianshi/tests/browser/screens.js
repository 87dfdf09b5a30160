// What matters is on the screen, on a phone and on a laptop.

import assert from "node:assert/strict";
import { isInView, PHONE, scenario, sees, type } from "./harness.js";

for (const [view, ready] of [["lesson", ".choices"], ["play", ".match"], ["explore", ".digits"], ["formula", "#guess-button"], ["prove", ".state"]]) {
  scenario(`${view} fits a phone, and every control has a name`, { view, game: "wythoff", numbers: "9 14", proved: 1 }, async (page) => {
    await page.locator(ready).first().waitFor();
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    assert.equal(await page.getAttribute("html", "lang"), "zh");
    assert.equal(await page.getAttribute("html", "data-theme"), "dark");
    assert.doesNotMatch(await page.locator("body").ariaSnapshot(), /- (button|textbox|checkbox|combobox)(?! ")/);
  }, { viewport: { width: 360, height: 740 }, locale: "zh-CN", colorScheme: "dark" });
}

const fitsAcross = (page, selector) =>
  page.locator(selector).evaluate((element) => element.scrollWidth <= element.clientWidth && document.documentElement.scrollWidth <= innerWidth);

for (const [name, screen] of [["phone", PHONE], ["laptop", { viewport: { width: 1280, height: 800 } }]]) {
  for (const [game, numbers, board] of [["fibonacci", "20", "chalk"], ["nim", "30 25 3", "chalk"], ["wythoff", "40 33", "queen"], ["nim", "99 80 60", "matches"]]) {
    scenario(`${game} ${numbers} and its messages fit a ${name}`, { game, numbers, board }, async (page) => {
      await sees(page, "#status", "Your move");
      assert.ok(await fitsAcross(page, "#board"));
      await type(page, "take 200 from 1");
      await sees(page, "#remark", "not a move");
      assert.ok(await isInView(page, "#status, #remark, #make-move"));
    }, screen);
  }
}

scenario("a verdict comes into view on a phone", { view: "prove", game: "wythoff" }, async (page) => {
  await page.click("#prove-button");
  await sees(page, "#verdict", "Proved");
  assert.ok(await isInView(page, "#verdict, #law"));
}, PHONE);

scenario("long numerals stay within their card", { view: "explore", game: "wythoff", max: "200", numeral: "primes" }, async (page) => {
  await page.locator(".digits").first().waitFor();
  assert.ok(await fitsAcross(page, "#rows"));
}, PHONE);
