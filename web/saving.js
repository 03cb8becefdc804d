// Files for the user to keep. The app writes them; only PNG needs the browser, which renders the SVG.

/** Three pixels to each of the SVG's give about 300 dpi across a page. */
const PNG_SCALE = 3;

/** @param {NamedBytes} file */
export function download({ path, bytes }) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: path }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function dataAddress(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.readAsDataURL(blob);
  });
}

/**
 * @param {NamedBytes} svg
 * @param {Bytes} font An SVG shown as an image can use only fonts that it holds.
 * @returns {Promise<NamedBytes>}
 */
export async function toPng({ path, bytes }, font) {
  const face = `<style>@font-face{font-family:"IBM Plex Sans";src:url(${await dataAddress(new Blob([font]))})}</style>`;
  const source = new TextDecoder().decode(bytes).replace("</svg>", `${face}</svg>`);
  const image = new Image();
  image.src = await dataAddress(new Blob([source], { type: "image/svg+xml" }));
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await canvas.convertToBlob();
  return { path: path.replace(/svg$/, "png"), bytes: new Uint8Array(await png.arrayBuffer()) };
}
