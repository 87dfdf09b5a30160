// Work that may take long. A view says at every render which question it needs answered, and the work starts only
// when that has changed. Whatever is still running after a moment shows its progress, and can be stopped.

import { asker, Refusal } from "./api.js";
import { byId, html, paintOnce } from "./dom.js";
import { language, render } from "./state.js";
import { both, read, say } from "./words.js";

/** Shorter work would only make the bar flicker. */
const PATIENCE = 600;
const TICK = 200;

/** @type {Set<Job<any>>} */
const running = new Set();

/** @template T */
export class Job {
  /** The last answer. While the job runs, it is to an earlier question. @type {T | undefined} */
  value;
  /** @type {Refusal | undefined} */
  refusal;
  isDone = false;
  startedAt = 0;
  /** The share of its present stage that is done, if the engine has said. @type {number | undefined} */
  share;
  /** @type {string | undefined} */
  #question;
  #controller = new AbortController();

  get isRunning() {
    return running.has(this);
  }

  /**
   * Answers a question, unless it is the one in hand.
   * @param {unknown} question All that the answer depends on.
   * @param {(ask: import("./api.js").Ask, signal: AbortSignal) => Promise<T>} work
   */
  run(question, work) {
    if (JSON.stringify(question) === this.#question) return;
    this.clear();
    this.#question = JSON.stringify(question);
    this.startedAt = performance.now();
    this.share = undefined;
    const { signal } = (this.#controller = new AbortController());
    running.add(this);
    const ask = asker(signal, (done, total) => (this.share = total > 0 ? done / total : undefined));
    work(ask, signal).then(
      (value) => signal.aborted || this.#settle(value, undefined),
      (error) => {
        if (signal.aborted) return;
        const isRefusal = error instanceof Refusal;
        if (!isRefusal) reportError(error);
        this.#settle(undefined, isRefusal ? error : new Refusal({ kind: "unanswered", message: both("failed") }));
      },
    );
  }

  /** @param {T | undefined} value @param {Refusal | undefined} refusal */
  #settle(value, refusal) {
    running.delete(this);
    this.value = value;
    this.refusal = refusal;
    this.isDone = !refusal;
    render();
  }

  /** Forgets the question, and stops any work on it. */
  clear() {
    this.#controller.abort();
    running.delete(this);
    this.#question = undefined;
    this.refusal = undefined;
    this.isDone = false;
  }

  /** For a view that is left: an answer is kept, and unfinished work is dropped. */
  leave() {
    if (this.isRunning) this.clear();
  }

  stop() {
    this.#controller.abort();
    this.#settle(undefined, new Refusal({ kind: "stopped", message: both("stopped") }));
  }
}

/** @param {number} milliseconds @param {AbortSignal} signal */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}

/** Why a job has no answer, with a button to ask again where that may help. @param {Job<any>} job */
export function excuse(job) {
  const { refusal } = job;
  if (!refusal) return [];
  if (refusal.kind === "bad-input") return [read(refusal.text)];
  if (refusal.kind === "undecided") return [say("undecided", read(refusal.text))];
  const again = html("button", { type: "button", class: "again" }, say("again"));
  again.addEventListener("click", () => {
    focusNear(again);
    job.clear();
    render();
  });
  return [read(refusal.text), " ", again];
}

/** Moves the focus from a control that is about to go, to the part of the page that holds it. @param {HTMLElement} control */
function focusNear(control) {
  /** @type {HTMLElement | null} */ (control.closest("[tabindex]"))?.focus({ preventScroll: true });
}

/** Shows above the view why its main job failed, if it did. @param {Job<any>} [job] */
export function showProblem(job) {
  paintOnce("problem", [job?.refusal, language()], () => {
    byId("problem").replaceChildren(...(job ? excuse(job) : []));
    if (job?.refusal) byId("problem").scrollIntoView({ block: "nearest" });
  });
}

function showProgress() {
  const [oldest] = running;
  const elapsed = oldest ? performance.now() - oldest.startedAt : 0;
  if (elapsed < PATIENCE && byId("busy").contains(document.activeElement)) byId("main").focus({ preventScroll: true });
  byId("busy").hidden = elapsed < PATIENCE;
  if (elapsed < PATIENCE) return;
  byId("elapsed").textContent = say("working", Math.floor(elapsed / 1000));
  if (oldest.share === undefined) byId("progress").removeAttribute("value");
  else byId("progress").setAttribute("value", String(oldest.share));
}

function stopAll() {
  for (const job of [...running]) job.stop();
  /** @type {HTMLElement | null} */ (document.querySelector("main .again:not([hidden] *)"))?.focus();
  showProgress();
}

setInterval(showProgress, TICK);
byId("stop").addEventListener("click", stopAll);
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing && !byId("busy").hidden) stopAll();
});
