// The canvas: draws a frame only when something has changed, and passes the pointer to the app.

/** ImGui settles a change of layout over this many frames. */
const SETTLING_FRAMES = 3;
/** A little longer than ImGui waits before it shows a tooltip. */
const TOOLTIP_DELAY_MS = 400;
const PROGRESS_FRAME_MS = 200;
const WHEEL_NOTCH_PIXELS = 100;

export class Surface {
  #framesLeft = 0;
  #scheduled = false;
  #lost = false;
  #tooltipTimer = 0;
  #progressTimer = 0;
  /** @type {Map<number, PointerEvent>} The fingers, or the mouse, that are down. */
  #pointers = new Map();
  #canvas;
  #app;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {App} app
   */
  constructor(canvas, app) {
    this.#canvas = canvas;
    this.#app = app;
    new ResizeObserver(() => this.redraw()).observe(canvas);
    this.#watchPixelRatio();
    this.#watchContext();
    this.#watchPointer();
  }

  /** @param {number} frames */
  redraw(frames = SETTLING_FRAMES) {
    this.#framesLeft = Math.max(this.#framesLeft, frames);
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame(() => this.#draw());
  }

  /** For progress, which may come hundreds of times a second and should leave the processor to the workers. */
  redrawSoon() {
    if (this.#progressTimer) return;
    this.#progressTimer = window.setTimeout(() => {
      this.#progressTimer = 0;
      this.redraw(1);
    }, PROGRESS_FRAME_MS);
  }

  #draw() {
    this.#scheduled = false;
    const { width, height } = this.#canvas.getBoundingClientRect();
    if (this.#lost || width === 0 || height === 0) return;
    this.#framesLeft -= 1;
    if (this.#app.frame(width, height, devicePixelRatio)) this.redraw();
    else if (this.#framesLeft > 0) this.redraw(0);
    this.#canvas.style.cursor = this.#app.cursor();
  }

  #watchPixelRatio() {
    const changed = () => {
      this.#watchPixelRatio();
      this.redraw();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
  }

  #watchContext() {
    this.#canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // Asks the browser to restore it.
      this.#lost = true;
    });
    this.#canvas.addEventListener("webglcontextrestored", () => {
      this.#lost = false;
      this.#app.restoreGraphics();
      this.redraw();
    });
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const other = [...this.#pointers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    const before = this.#pointers.get(event.pointerId);
    if (before) this.#pointers.set(event.pointerId, event);
    if (before && other) {
      // A pinch acts as the wheel, between the fingers.
      const apart = (/** @type {PointerEvent} */ at) => Math.hypot(at.x - other.x, at.y - other.y) + 1;
      this.#app.pointerMoved((event.x + other.x) / 2, (event.y + other.y) / 2, true);
      this.#app.wheel(0, 4 * Math.log(apart(before) / apart(event)));
    } else {
      this.#app.pointerMoved(event.x, event.y, event.pointerType === "touch");
    }
    this.redraw();
    clearTimeout(this.#tooltipTimer);
    this.#tooltipTimer = window.setTimeout(() => this.redraw(), TOOLTIP_DELAY_MS);
  }

  #watchPointer() {
    const canvas = this.#canvas;
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerdown = (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      if (this.#pointers.size === 0) this.#move(event);
      this.#pointers.set(event.pointerId, event);
      this.#app.pointerPressed(this.#pointers.size === 1, event.shiftKey);
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      if (this.#pointers.delete(event.pointerId)) this.#app.pointerPressed(false, event.shiftKey);
      this.redraw();
    };
    canvas.onpointerleave = () => {
      this.#app.pointerLeft();
      this.redraw();
    };
    const onWheel = (/** @type {WheelEvent} */ event) => {
      if (event.ctrlKey || event.metaKey) return; // The browser's zoom.
      event.preventDefault();
      this.#app.wheel(event.deltaX / WHEEL_NOTCH_PIXELS, event.deltaY / WHEEL_NOTCH_PIXELS);
      this.redraw();
    };
    canvas.addEventListener("wheel", onWheel, { passive: false });
  }
}
