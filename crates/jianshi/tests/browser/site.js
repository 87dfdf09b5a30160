// What holds only of the static site, whose engine has 32-bit addresses and a browser's memory.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { scenario, sees, SITE } from "./harness.js";

const skip = !SITE;

test("the site is under 2 MB compressed", { skip }, () => {
  const sizes = readdirSync(SITE).map((name) => gzipSync(readFileSync(join(SITE, name))).length);
  assert.ok(sizes.reduce((total, size) => total + size) < 2e6);
});

/** Questions as a route and its keys. Many numbers lie just past 2^32 or 2^64, where a cut word would show. */
function questions(seed, count) {
  const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
  const pick = (items) => items[below(items.length)];
  const large = () => String(pick([0n, 2n ** 31n, 2n ** 32n, 2n ** 33n, 2n ** 64n, 10n ** 30n]) + BigInt(below(60)));
  const several = (count, number) => Array.from({ length: count }, () => String(number()));
  const amounts = () => `{${several(3, () => 1 + below(9))}}`;
  const pair = () => `symmetric; (a, b) -> (a - k, b); (a, b) -> (a - ${1 + below(2)}*k, b - k)${pick(["", " if k <= 2", " if a > 2*b"])}`;
  const heap = () =>
    pick([
      `n -> n - k for k in ${amounts()}`,
      `0.${several(3, () => 1 + below(7)).join("")}`,
      "n -> n - k*k",
      `n -> n - 1 - ${2n ** 32n + BigInt(below(3))}*(k - 1); n -> n - 4`,
      "n -> n - k if n % k == 0 and k < n",
      `n -> n - k for k in {1, ${2n ** 32n + BigInt(below(4))}}`,
      `start n -> (n, n - 1); (n, m) -> (n - k, ${1 + below(3)}*k) if k <= m`,
    ]);
  const kinds = [
    () => ["solve", { game: pick(["nim", "lasker", "staircase", "moore:2", "kayles", "dawson", `bash:${1n + BigInt(large())}`]), numbers: several(3, large) }],
    () => ["solve", { game: `moore:${1n + BigInt(large())}`, numbers: several(3, large) }],
    () => ["solve", { game: pick(["wythoff", "wythoff:3", "euclid", "fibonacci", "fibonacci:3"]), numbers: several(2, large) }],
    () => ["solve", { game: `n -> n - k for k in ${amounts()}`, numbers: several(2, large), misere: below(2) === 0 }],
    () => ["solve", { game: "n -> n - k if 2*k <= n", numbers: [large()] }],
    () => ["solve", { game: heap(), numbers: [String(below(3000))] }],
    () => ["solve", { game: pair(), numbers: several(2, () => below(300)), misere: below(2) === 0 }],
    () => ["table", { game: pick([pair(), heap()]), max: 40 + below(200) }],
    () => ["values", { game: pick([pair(), heap()]), max: 100 + below(200) }],
    () => ["prove", { game: pick([`n -> n - k for k in ${amounts()}`, `bash:${1 + below(20)}`, "wythoff", "fibonacci"]), misere: below(2) === 0 }],
  ];
  return Array.from({ length: count }, (_, index) => kinds[index % kinds.length]());
}

function byCommand(route, { game, numbers = [], max, misere }) {
  const flags = [...(max ? [`--max=${max}`] : []), ...(misere ? ["--misere"] : []), "--json", "--lang=en"];
  const ran = spawnSync(process.env.JIANSHI, [route, game, ...numbers, ...flags], { maxBuffer: 1e8 });
  assert.equal(ran.status, 0, `${route} ${game} ${numbers}: ${ran.stderr}`);
  return JSON.parse(ran.stdout);
}

const COMPARED = { solve: ["outcome", "moves"], table: ["positions"], values: ["values"], prove: ["status", "numeral", "automaton", "formula"] };

scenario("the site agrees with the command", {}, async (page) => {
  for (const [route, keys] of questions(14, Number(process.env.JIANSHI_SEEDS ?? 135))) {
    const answer = await page.evaluate(async ([route, keys]) => {
      const { asker } = await import("./api.js");
      return asker(new AbortController().signal, () => {})(route, keys).catch((refusal) => ({ error: refusal.text.en }));
    }, [route, keys]);
    const expected = byCommand(route, keys);
    expected.values &&= expected.values.flat();
    for (const key of COMPARED[route]) assert.deepEqual(answer[key], expected[key], JSON.stringify([route, keys, answer.error]));
  }
}, { skip });

/** Stands for a device that gives a worker only 16 MiB. */
async function starve(context) {
  const script = readFileSync(join(SITE, "worker.js"), "utf8");
  const prefix = "{ const { Memory } = WebAssembly; WebAssembly.Memory = function (size) { return new Memory({ ...size, maximum: 256 }); }; }\n";
  await context.route("**/worker.js", (route) => route.fulfill({ body: prefix + script }));
}

scenario("running out of memory is undecided, and the page goes on", { view: "prove", game: "wythoff", heaps: "4", proved: 1 }, async (page) => {
  await sees(page, "#verdict", "Undecided");
  await sees(page, "#law", "memory");
  await page.fill("#proof-heaps", "2");
  await page.click("#prove-button");
  await sees(page, "#verdict", "Proved");
}, { skip, prepare: starve });
