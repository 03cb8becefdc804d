// Letters that the page's own typeface lacks, drawn from the system's fonts for ImGui's atlas.

/** IBM Plex Sans sets lines at 1.3 times its size, with the baseline this far down. */
const SIZE_OF_LINE = 1 / 1.3;
const BASELINE = 0.79;

const canvas = new OffscreenCanvas(256, 256);

/** @type {Host["glyph"]} */
export function drawGlyph(codePoint, side) {
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  const letter = String.fromCodePoint(codePoint);
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.font = `${side * SIZE_OF_LINE}px sans-serif`;
  context.fillText(letter, 0, side * BASELINE);
  const { data } = context.getImageData(0, 0, side, side);
  return {
    advance: Math.ceil(context.measureText(letter).width),
    opacities: new Uint8Array(data.filter((_, i) => i % 4 === 3)),
  };
}
