// A plot that can be zoomed and moved: points, or squares coloured by a value.

/**
 * @typedef {object} Picture
 * @property {string} across
 * @property {string} up
 * @property {number[][]} points Each is across, up, and for a square its value.
 * @property {boolean} isSquare Both axes have one scale.
 */

const MARGIN = { left: 56, right: 14, top: 26, bottom: 44 };
const MOST_ZOOM = 4096;
/** So few points are drawn large at any scale. */
const FEW_POINTS = 150;
/** About how wide a digit of a tick is. */
const DIGIT = 8;

/** Round numbers between `low` and `high`, about `count` of them. @param {number} low @param {number} high @param {number} count */
function ticks(low, high, count) {
  const rough = Math.max(1, (high - low) / count);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => power * factor >= rough) ?? 10);
  const first = Math.max(0, Math.ceil(low / step));
  return Array.from({ length: Math.max(0, Math.floor(high / step) - first + 1) }, (_, index) => (first + index) * step);
}

/** The shortest way to write a tick that still tells it from its neighbours. @param {number} number */
function label(number) {
  const short = Number(number.toPrecision(15)).toExponential().replace("+", "");
  return number < 1e6 || short.length >= String(number).length ? String(number) : short;
}

export class Plot {
  /** @type {Picture} */
  #picture = { across: "", up: "", points: [], isSquare: true };
  /** The largest across, up and value. */
  #largest = [1, 1, 1];
  /** The lower left corner of the view, as a share of the whole. */
  #corner = [0, 0];
  #zoom = 1;
  /** The room for the ticks on the left. */
  #left = MARGIN.left;

  /** @param {HTMLCanvasElement} canvas @param {(view: string) => void} moved Is told of each view that the reader chooses. */
  constructor(canvas, moved) {
    this.canvas = canvas;
    this.moved = moved;
    new ResizeObserver(() => this.#draw()).observe(canvas);
    addEventListener("resize", () => this.#draw());
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const [width, height] = this.#size();
      this.zoom(Math.exp(-event.deltaY / 400), [(event.offsetX - this.#left) / width, 1 - (event.offsetY - MARGIN.top) / height]);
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

  /** @param {Picture} picture @param {string} view */
  show(picture, view) {
    this.#picture = picture;
    this.#largest = [0, 1, 2].map((axis) => picture.points.reduce((most, point) => Math.max(most, point[axis] ?? 0), 1));
    if (picture.isSquare) this.#largest.fill(Math.max(this.#largest[0], this.#largest[1]), 0, 2);
    this.#left = Math.max(MARGIN.left, 20 + DIGIT * Math.min(12, String(this.#largest[1]).length));
    this.#take(view);
  }

  /** Goes to a view that `moved` was told of, unless it is there. @param {string} view */
  look(view) {
    if (view !== this.#view()) this.#take(view);
  }

  #view() {
    return this.#zoom > 1 ? [this.#zoom, ...this.#corner].map((number) => Number(number.toPrecision(7))).join() : "";
  }

  /** @param {string} view */
  #take(view) {
    const [zoom = 1, across = 0, up = 0] = view.split(",").map((number) => Number(number) || 0);
    this.#zoom = Math.max(1, Math.min(MOST_ZOOM, zoom));
    this.#place([across, up]);
  }

  /** For each axis. Where they have different scales, only the one across is zoomed. */
  #zooms() {
    return [this.#zoom, this.#picture.isSquare ? this.#zoom : 1];
  }

  /**
   * @param {number} factor 0 shows the whole.
   * @param {number[]} [fixed] The point of the view that stays put: by default the origin, or the middle once that is out of sight.
   */
  zoom(factor, fixed = this.#corner.map((corner) => (corner > 0 ? 0.5 : 0))) {
    const before = this.#zooms();
    this.#zoom = Math.max(1, Math.min(MOST_ZOOM, this.#zoom * factor));
    this.#pan(...this.#zooms().map((after, axis) => fixed[axis] * (after / before[axis] - 1)));
  }

  /** @param {number[]} shares Of the view, across and up. */
  #pan(...shares) {
    this.#place(this.#zooms().map((zoom, axis) => this.#corner[axis] + shares[axis] / zoom));
    this.moved(this.#view());
  }

  /** @param {number[]} corner */
  #place(corner) {
    this.#corner = this.#zooms().map((zoom, axis) => Math.max(0, Math.min(1 - 1 / zoom, corner[axis])));
    // At full view a finger scrolls the page instead.
    this.canvas.style.touchAction = this.#zoom > 1 ? "none" : "auto";
    this.#draw();
  }

  /** The least number in view on each axis, and how many the view spans. The one upwards fits the points in view. */
  #window() {
    const whole = this.#largest.map((largest) => largest + 1);
    const spans = this.#zooms().map((zoom, axis) => whole[axis] / zoom);
    const lows = this.#corner.map((corner, axis) => corner * whole[axis] - 0.5);
    const inView = this.#picture.points.filter(([across]) => across >= lows[0] && across <= lows[0] + spans[0]);
    if (!this.#picture.isSquare && this.#zoom > 1 && inView.length > 0) {
      const top = inView.reduce((top, [, up]) => Math.max(top, up), 0);
      const bottom = inView.reduce((bottom, [, up]) => Math.min(bottom, up), top);
      const margin = Math.max(0.5, (top - bottom) / 40);
      lows[1] = bottom - margin;
      spans[1] = top - bottom + 2 * margin;
    }
    return { lows, spans };
  }

  #size() {
    return [this.canvas.clientWidth - this.#left - MARGIN.right, this.canvas.clientHeight - MARGIN.top - MARGIN.bottom];
  }

  #draw() {
    const { canvas } = this;
    const [pen, [width, height], style] = [canvas.getContext("2d"), this.#size(), getComputedStyle(canvas)];
    if (!pen || width <= 0) return;
    [canvas.width, canvas.height] = [canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    const { lows, spans } = this.#window();
    const [wide, tall] = [width / spans[0], height / spans[1]];
    const x = (/** @type {number} */ across) => this.#left + (across - lows[0]) * wide;
    const y = (/** @type {number} */ up) => MARGIN.top + height - (up - lows[1]) * tall;
    const [line, quiet, accent, loss] = ["--line", "--quiet", "--accent", "--loss"].map((name) => style.getPropertyValue(name));
    /** @param {string} text @param {number} left @param {number} top @param {CanvasTextAlign} align */
    const write = (text, left, top, align) => {
      Object.assign(pen, { fillStyle: quiet, textAlign: align, textBaseline: "middle", font: `13px ${style.fontFamily}` });
      pen.fillText(text, left, top);
      pen.fillStyle = line;
    };
    for (const across of ticks(lows[0], lows[0] + spans[0], width / Math.max(70, DIGIT * (3 + String(this.#largest[0]).length)))) {
      write(label(across), x(across), MARGIN.top + height + 14, "center");
      pen.fillRect(x(across), MARGIN.top, 1, height);
    }
    for (const up of ticks(lows[1], lows[1] + spans[1], height / 50)) {
      write(label(up), this.#left - 6, y(up), "right");
      pen.fillRect(this.#left, y(up), width, 1);
    }
    write(this.#picture.across, this.#left + width / 2, MARGIN.top + height + 34, "center");
    write(this.#picture.up, this.#left - 6, MARGIN.top - 16, "right");
    pen.rect(this.#left - 5, MARGIN.top - 5, width + 10, height + 10);
    pen.clip();
    const radius = Math.max(this.#picture.points.length > FEW_POINTS ? 1.2 : 3, Math.min(7, 0.45 * wide, Math.max(0.45 * tall, 2)));
    for (const [across, up, value] of this.#picture.points) {
      if (Math.abs(across - lows[0] - spans[0] / 2) > spans[0] / 2 + 1 || Math.abs(up - lows[1] - spans[1] / 2) > spans[1] / 2 + 1) continue;
      if (value === undefined) {
        pen.fillStyle = accent;
        pen.beginPath();
        pen.arc(x(across), y(up), radius, 0, 2 * Math.PI);
        pen.fill();
      } else {
        // The key beside the plot has the same colours.
        pen.fillStyle = value === 0 ? loss : `hsl(170 40% ${92 - (70 * (value - 1)) / Math.max(1, this.#largest[2] - 1)}%)`;
        pen.fillRect(x(across - 0.5), y(up + 0.5), wide + 0.5, tall + 0.5);
      }
    }
  }
}
