// A guessed formula, and a program.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { downloaded, press, scenario, sees } from "./harness.js";

scenario("a formula is guessed, and a program reads the free parameter", { view: "formula", game: "bash:3" }, async (page) => {
  await page.fill("#formula-free", "m");
  await page.click("#guess-button");
  await sees(page, "#statement", "n % (m + 1) == 0");
  await page.selectOption("#formula-to", "python");
  await page.fill("#formula-words", "<b>Yes,No");
  await press(page, "Write the program");
  await sees(page, "#program", "by a theorem");
  const ran = spawnSync("python3", [await downloaded(page, "Download")], { input: "8 3\n8 4\n", encoding: "utf8" });
  assert.equal(ran.stdout, "No\n<b>Yes\n");
  await page.fill("#formula-free", "x");
  await page.click("#guess-button");
  await sees(page, "#statement", "'x'");
});
