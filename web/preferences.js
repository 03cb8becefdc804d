// The theme and the text size, which belong to the browser and not to a project.

/** @typedef {{dark: boolean, textScale: number}} Look */

const KEY = "agogic-look";

/** @param {Look} look */
function apply({ dark, textScale }) {
  document.documentElement.classList.toggle("dark", dark);
  document.documentElement.style.setProperty("--text-scale", String(textScale));
}

/** @returns {Look} */
export function loadLook() {
  const look = { dark: matchMedia("(prefers-color-scheme: dark)").matches, textScale: 1 };
  try {
    Object.assign(look, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
  } catch {
    // Refused storage is reported where it matters: for the work itself.
  }
  apply(look);
  return look;
}

/** @param {Look} look */
export function saveLook(look) {
  apply(look);
  try {
    localStorage.setItem(KEY, JSON.stringify(look));
  } catch {
    // The look then lasts for this visit.
  }
}
