// The panel beside the board: who wins and why, or at the end, where the game was lost.

import { byId, html, paintOnce } from "./dom.js";
import { excuse, Job } from "./jobs.js";
import { sofar } from "./record.js";
import { language } from "./state.js";
import { read, say } from "./words.js";

/** @type {Job<import("./api.js").Advice>} */
export const advising = new Job();

/** @type {Record<string, "moverWins" | "moverLoses" | "moverDraws">} */
const VERDICTS = { N: "moverWins", P: "moverLoses", D: "moverDraws" };

/** Text with columns in it is a table, laid out with a Chinese character two digits wide. @param {string} text */
function paragraph(text) {
  if (!/ {2}/.test(text)) return html("p", {}, language() === "zh" ? text.replaceAll("\n", "") : text);
  const pieces = text.split(/([\u2e80-\uff60])/).map((piece, index) => (index % 2 ? html("span", {}, piece) : piece));
  return html("pre", { tabindex: 0 }, ...pieces);
}

function paint() {
  const advice = advising.isDone ? advising.value : undefined;
  const verdict = advice && !advice.review ? say(VERDICTS[advice.outcome]) : "";
  const outcome = `outcome ${advice?.outcome ?? ""}`;
  Object.assign(byId("outcome"), { textContent: verdict, className: outcome });
  if (!advice) return byId("explanation").replaceChildren(html("p", { class: "quiet" }, ...excuse(advising)));
  if (advice.review) return byId("explanation").replaceChildren(html("p", { class: "review" }, read(advice.review)));
  byId("explanation").replaceChildren(
    html("p", { class: outcome }, verdict),
    ...read(advice.explanation).split("\n\n").map(paragraph),
    html("p", { class: "quiet" }, say(advice.evidence)),
  );
}

/** It speaks only of the position on the board, and is empty until it can. @param {boolean} isWanted */
export function showAdvice(isWanted) {
  const position = sofar();
  if (isWanted) advising.run(position, (ask) => ask("hint", position));
  else advising.clear();
  paintOnce("advice", [advising.isDone && advising.value, advising.refusal, language()], paint);
}
