// Starts the browser and a host for the page: `jianshi serve`, or a plain file server with the site under a sub-path.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

export const SITE = process.env.JIANSHI_SITE;
export const PHONE = { viewport: { width: 390, height: 740 } };

let browser, address, stopHost;

export async function startServer(...flags) {
  const server = spawn(process.env.JIANSHI, ["serve", "--port=0", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  return [String(await once(server.stdout, "data")).trim(), () => server.kill()];
}

/** It sends no header but the media type, and does not know WebAssembly's. */
async function startFileServer() {
  const folder = "/class/7b/";
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  const server = createServer(async (request, response) => {
    const name = request.url === folder ? "index.html" : basename(request.url);
    const body = request.url.startsWith(folder) && (await readFile(join(SITE, name)).catch(() => undefined));
    response.writeHead(body ? 200 : 404, { "Content-Type": types[extname(name)] ?? "application/octet-stream" }).end(body || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return [`http://127.0.0.1:${server.address().port}${folder}`, () => server.close()];
}

before(async () => {
  [address, stopHost] = await (SITE ? startFileServer() : startServer());
  browser = await chromium.launch({ executablePath: process.env.JIANSHI_BROWSER });
});

after(async () => {
  await browser?.close();
  stopHost();
});

/** Runs `steps` on a page with this state. It fails on any script error, missing file or request to another place. */
export function scenario(name, state, steps, { prepare, skip, ...options } = {}) {
  test(name, { skip }, async () => {
    const context = await browser.newContext({ locale: "en-GB", ...options });
    const faults = [];
    const isOwn = (url) => url.startsWith(address) || url.startsWith("blob:") || url === "about:blank";
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (message) => /Security Policy|Trusted/.test(message.text()) && faults.push(message.text()));
    context.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
    context.on("response", (response) => response.status() === 404 && faults.push(response.url()));
    try {
      await prepare?.(context);
      const page = await context.newPage();
      await page.goto(`${address}#${new URLSearchParams(state)}`);
      await steps(page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

export const newPage = (options) => browser.newPage(options);
export const sees = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
export const heaps = async (page) => (await page.locator(".name b").allTextContents()).map(Number);
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => button(page, name).click();
export const movesMade = (page, count) => page.waitForFunction((count) => document.querySelectorAll("#history li").length === count, count);
export const holds = (page, selector, text) =>
  page.waitForFunction(([selector, text]) => document.querySelector(selector).value === text, [selector, text]);

export async function type(page, move) {
  await page.fill("#move", move);
  await page.keyboard.press("Enter");
}

/** Whether all of an element is inside the window. */
export function isInView(page, selector) {
  return page.locator(selector).evaluateAll((elements) =>
    elements.length > 0 && elements.every((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return left >= 0 && top >= 0 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
    }),
  );
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return download.path();
}

/** Makes moves until the game ends, and gives its last word. */
export async function playOut(page, makeMove) {
  for (;;) {
    await sees(page, "#status", /Your move|win\./);
    const status = await page.textContent("#status");
    if (status !== "Your move") return status;
    const made = await page.locator("#history li").count();
    await makeMove();
    await page.locator("#history li").nth(made).waitFor();
  }
}
