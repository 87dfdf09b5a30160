// The guided lesson, from its first step to its last.

import assert from "node:assert/strict";
import { holds, playOut, press, scenario, sees } from "./harness.js";

async function next(page, step) {
  await press(page, "Next step");
  await sees(page, '#steps [aria-current="step"]', step);
}

async function followHint(page) {
  await press(page, "Hint");
  await sees(page, "#remark", "Hint");
  await press(page, "Move");
}

const LESSONS = [
  { begin: "Begin with Nim", system: "binary", wrong: "(a + b + c) % 2 == 0", right: "a xor b xor c == 0" },
  { begin: "Begin with Wythoff's game", system: "fibonacci", wrong: "min(a, b) == 8*abs(a - b) / 5", right: "min(a, b) == floor(abs(a - b) * phi)" },
  { begin: "Begin with these rules", rules: "n -> n - k for k in {4, 5, 6}", system: "binary", wrong: "n % 10 == 0", right: "n % 10 < 4" },
];

for (const { begin, rules, system, wrong, right } of LESSONS) {
  scenario(`a lesson is lost, understood and won: ${begin}`, { view: "lesson" }, async (page) => {
    if (rules) await page.fill("#own-rules", rules);
    await press(page, begin);
    await page.click("#options summary");
    assert.equal(await playOut(page, () => page.locator("#option-list button").last().click()), "I win.");
    await sees(page, "#feedback", "losing position");
    await next(page, "Tabulate");
    await sees(page, "#tally", "Losing positions");
    await next(page, "Rewrite");
    await press(page, "Which one?");
    await sees(page, "#feedback", system);
    await next(page, "Guess");
    for (const [claim, verdict] of [[wrong, "The claim is false"], [right, "a conjecture"]]) {
      if (rules) await page.fill("#guess", claim);
      await (rules ? press(page, "Test it") : page.click(`#guesses [value="${claim}"]`));
      await sees(page, "#feedback", verdict);
    }
    await next(page, "Prove");
    await holds(page, "#claim", right);
    await page.click("#prove-button");
    await sees(page, "#feedback", "theorem");
    await next(page, "Win");
    await page.reload();
    assert.equal(await playOut(page, () => followHint(page)), "You win.");
    await sees(page, "#feedback", "beaten");
    await page.goBack();
    await sees(page, "#verdict", "Proved");
  });
}
