// A plot that can be zoomed and moved: points, or squares coloured by a value.

/**
 * @typedef {object} Picture
 * @property {string} across
 * @property {string} up
 * @property {number[][]} points Each is across, up, and for a square its value.
 * @property {boolean} isSquare Both axes have one scale.
 */

const MARGIN = { left: 56, right: 14, top: 12, bottom: 44 };
const MOST_ZOOM = 4096;

/** Round numbers between `low` and `high`, about `count` of them. @param {number} low @param {number} high @param {number} count */
function ticks(low, high, count) {
  const rough = Math.max(1, (high - low) / count);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => power * factor >= rough) ?? 10);
  const first = Math.max(0, Math.ceil(low / step));
  return Array.from({ length: Math.max(0, Math.floor(high / step) - first + 1) }, (_, index) => (first + index) * step);
}

const label = (/** @type {number} */ number) => (number < 1e6 ? String(number) : number.toExponential(1).replace("+", ""));

export class Plot {
  /** @type {Picture} */
  #picture = { across: "", up: "", points: [], isSquare: true };
  /** The largest across, up and value. */
  #largest = [1, 1, 1];
  /** The lower left corner of the view, as a share of the whole. */
  #corner = [0, 0];
  #zoom = 1;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    new ResizeObserver(() => this.#draw()).observe(canvas);
    addEventListener("resize", () => this.#draw());
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const [width, height] = this.#size();
      this.zoom(Math.exp(-event.deltaY / 400), [(event.offsetX - MARGIN.left) / width, 1 - (event.offsetY - MARGIN.top) / height]);
    }, { passive: false });
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointermove", (event) => {
      const [width, height] = this.#size();
      if (canvas.hasPointerCapture(event.pointerId)) this.#pan(-event.movementX / width, event.movementY / height);
    });
    canvas.addEventListener("keydown", (event) => {
      /** @type {Record<string, (() => void) | undefined>} */
      const keys = {
        "+": () => this.zoom(2),
        "=": () => this.zoom(2),
        "-": () => this.zoom(0.5),
        ArrowLeft: () => this.#pan(-0.2, 0),
        ArrowRight: () => this.#pan(0.2, 0),
        ArrowUp: () => this.#pan(0, 0.2),
        ArrowDown: () => this.#pan(0, -0.2),
      };
      const act = event.ctrlKey || event.metaKey ? undefined : keys[event.key];
      if (act) event.preventDefault();
      act?.();
    });
  }

  /** @param {Picture} picture */
  show(picture) {
    const largest = [0, 1, 2].map((axis) => picture.points.reduce((most, point) => Math.max(most, point[axis] ?? 0), 1));
    if (picture.isSquare) largest.fill(Math.max(largest[0], largest[1]), 0, 2);
    const isSame = String(largest) === String(this.#largest);
    [this.#picture, this.#largest] = [picture, largest];
    this.zoom(isSame ? 1 : 0);
  }

  /**
   * @param {number} factor 0 shows the whole.
   * @param {number[]} [fixed] The point of the view that stays put: by default the origin, or the middle once that is out of sight.
   */
  zoom(factor, fixed = this.#corner.map((corner) => (corner > 0 ? 0.5 : 0))) {
    const zoom = Math.max(1, Math.min(MOST_ZOOM, this.#zoom * factor));
    this.#corner = this.#corner.map((corner, axis) => corner + fixed[axis] * (1 / this.#zoom - 1 / zoom));
    this.#zoom = zoom;
    this.#pan(0, 0);
  }

  /** @param {number[]} shares Of the view, across and up. */
  #pan(...shares) {
    this.#corner = this.#corner.map((corner, axis) => Math.max(0, Math.min(1 - 1 / this.#zoom, corner + shares[axis] / this.#zoom)));
    // At full view a finger scrolls the page instead.
    this.canvas.style.touchAction = this.#zoom > 1 ? "none" : "auto";
    this.#draw();
  }

  #size() {
    return [this.canvas.clientWidth - MARGIN.left - MARGIN.right, this.canvas.clientHeight - MARGIN.top - MARGIN.bottom];
  }

  #draw() {
    const { canvas } = this;
    const [pen, [width, height], style] = [canvas.getContext("2d"), this.#size(), getComputedStyle(canvas)];
    if (!pen || width <= 0) return;
    [canvas.width, canvas.height] = [canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    const whole = this.#largest.map((largest) => largest + 1);
    const spans = whole.map((span) => span / this.#zoom);
    const lows = this.#corner.map((corner, axis) => corner * whole[axis] - 0.5);
    const [wide, tall] = [width / spans[0], height / spans[1]];
    const x = (/** @type {number} */ across) => MARGIN.left + (across - lows[0]) * wide;
    const y = (/** @type {number} */ up) => MARGIN.top + height - (up - lows[1]) * tall;
    const [line, quiet, accent, loss] = ["--line", "--quiet", "--accent", "--loss"].map((name) => style.getPropertyValue(name));
    /** @param {string} text @param {number} left @param {number} top @param {CanvasTextAlign} align */
    const write = (text, left, top, align) => {
      Object.assign(pen, { fillStyle: quiet, textAlign: align, textBaseline: "middle", font: `13px ${style.fontFamily}` });
      pen.fillText(text, left, top);
      pen.fillStyle = line;
    };
    for (const across of ticks(lows[0], lows[0] + spans[0], width / 70)) {
      write(label(across), x(across), MARGIN.top + height + 14, "center");
      pen.fillRect(x(across), MARGIN.top, 1, height);
    }
    for (const up of ticks(lows[1], lows[1] + spans[1], height / 50)) {
      write(label(up), MARGIN.left - 6, y(up), "right");
      pen.fillRect(MARGIN.left, y(up), width, 1);
    }
    write(this.#picture.across, MARGIN.left + width / 2, MARGIN.top + height + 34, "center");
    write(this.#picture.up, 0, MARGIN.top + height / 2, "left");
    pen.rect(MARGIN.left - 5, MARGIN.top - 5, width + 10, height + 10);
    pen.clip();
    const radius = Math.max(1.2, Math.min(7, 0.45 * wide, Math.max(0.45 * tall, 2)));
    for (const [across, up, value] of this.#picture.points) {
      if (Math.abs(across - lows[0] - spans[0] / 2) > spans[0] / 2 + 1 || Math.abs(up - lows[1] - spans[1] / 2) > spans[1] / 2 + 1) continue;
      if (value === undefined) {
        pen.fillStyle = accent;
        pen.beginPath();
        pen.arc(x(across), y(up), radius, 0, 2 * Math.PI);
        pen.fill();
      } else {
        pen.fillStyle = value === 0 ? loss : `hsl(170 40% ${92 - (70 * value) / this.#largest[2]}%)`;
        pen.fillRect(x(across - 0.5), y(up + 0.5), wide + 0.5, tall + 0.5);
      }
    }
  }
}
