// The only requests that leave the site: public data sets, and addresses in a link that the user accepts.
import { find, make, offer } from "./dom.js";

const GITHUB = "https://raw.githubusercontent.com";
const MAZURKABL = `${GITHUB}/katkost/MazurkaBL/00c5b67cc5a1a0d9b7cce401729f2bca666aa6f5`;
const ASAP = `${GITHUB}/fosfrancesco/asap-dataset/afc815c75c42e83a79c03feb6da8a35e77d4c6b8`;
const VIENNA = `${GITHUB}/CPJKU/vienna4x22/decce458a2ae1fa41395fc71117180f91cff4aa4`;
const ISLAMEY = "CHEN04 CHEN10M Cho05 Gorucan03 Na04 Na08M Shelest03 Shi11 Verbaite04 Yi04M".split(" ");
const FETCH_TIMEOUT_MS = 120_000;

/**
 * @param {string} title
 * @param {string} code
 */
const mazurka = (title, code) => ({
  title,
  credit: "MazurkaBL: beat times of recordings. Kosta, Bandtlow and Chew 2018; CC BY-NC-SA 4.0.",
  addresses: [`${MAZURKABL}/beat_time/${code}beat_time.csv`, `${MAZURKABL}/pianistID_name.csv`],
});

/**
 * @param {string} title
 * @param {string} stem
 */
const vienna = (title, stem) => ({
  title,
  credit: "Vienna 4x22: 22 pianists, notes and beats. Goebl 1999; CC BY 4.0.",
  addresses: Array.from(
    { length: 22 },
    (_, i) => `${VIENNA}/match/${stem}_p${String(i + 1).padStart(2, "0")}.match`,
  ),
});

const DATA_SETS = [
  mazurka("Chopin, Mazurka Op. 24/2", "M24-2"),
  mazurka("Chopin, Mazurka Op. 30/2", "M30-2"),
  {
    title: "Balakirev, Islamey",
    credit: "ASAP: MIDI with beats. Foscarin, McLeod, Rigaux, Jacquemard and Sakai 2020; CC BY-NC-SA 4.0.",
    addresses: ISLAMEY.flatMap((name) =>
      [".mid", "_annotations.txt"].map((end) => `${ASAP}/Balakirev/Islamey/${name}${end}`),
    ),
  },
  vienna("Chopin, Étude Op. 10/3", "Chopin_op10_no3"),
  vienna("Chopin, Ballade Op. 38", "Chopin_op38"),
  vienna("Mozart, Sonata K. 331, first movement", "Mozart_K331_1st-mov"),
  vienna("Schubert, German Dance D. 783/15", "Schubert_D783_no15"),
];

/**
 * @param {string} address
 * @returns {import("./files.js").Incoming}
 */
function remoteFile(address) {
  const { host, pathname } = new URL(address);
  const open = async () => {
    const response = await fetch(address, {
      credentials: "omit",
      signal: AbortSignal.timeout(FETCH_TIMEOUT_MS),
    });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return response.blob();
  };
  return { path: host + pathname.replaceAll("%20", " "), address, open };
}

/** @param {import("./files.js").Intake} intake */
export function offerDataSets(intake) {
  const choices = DATA_SETS.map(({ title, credit, addresses }) => ({
    title,
    detail: credit,
    actions: { Open: () => intake.add(addresses.map(remoteFile)) },
  }));
  offer("data-sets", choices);
}

/**
 * A link's parts follow the "#", which browsers do not send to the site's server.
 * @param {string} view
 * @param {string} settings
 * @param {string[]} addresses
 */
export function linkTo(view, settings, addresses) {
  const parts = new URLSearchParams([
    ["view", view],
    ["settings", settings],
    ...addresses.map((data) => ["data", data]),
  ]);
  return new URL(`#${parts}`, location.href).href;
}

/** @param {string[]} addresses */
function askToFetch(addresses) {
  const dialog = find("#link", HTMLDialogElement);
  find("#link ul", HTMLElement).replaceChildren(...addresses.map((address) => make("li", {}, address)));
  dialog.returnValue = "no";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

/**
 * @param {App} app
 * @param {import("./files.js").Intake} intake
 */
export async function followLink(app, intake) {
  const parts = new URLSearchParams(location.hash.slice(1));
  if (parts.size === 0) return;
  // A reload must not apply the link again, over later work.
  history.replaceState(null, "", location.pathname + location.search);
  const given = parts.getAll("data");
  const addresses = given
    .filter((data) => /^https?:/i.test(data) && URL.canParse(data))
    .map((data) => new URL(data).href);
  if (addresses.length < given.length)
    app.notify("The link names data that is not at a web address; that is left out.");
  if (addresses.length > 0) {
    if (!(await askToFetch(addresses))) return;
    await intake.add(addresses.map(remoteFile));
  }
  app.applyLink(parts.get("view") ?? "", parts.get("settings") ?? "");
}
