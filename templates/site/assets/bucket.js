// Reading the bucket, and watching it for changes.
import { html } from "./dom.js";
import { page, root } from "./page.js";

const INTERVAL = 30_000;

/** Null when the file is not there, and undefined when there is no telling. */
async function request(key, parse) {
  try {
    const response = await fetch(new URL(key, root), { cache: "no-cache" });
    // S3 says 403 for a missing key, to those who may not list the bucket.
    if ([403, 404, 410].includes(response.status)) return null;
    return response.ok ? await parse(response) : undefined;
  } catch {
    return undefined;
  }
}

export const read = (key) => request(key, (response) => response.json());
export const readLatest = () => read(`v1/${page.language}/latest.json`);
export const readMonth = (date) => read(`v1/${page.language}/${date.slice(0, 7)}.json`);

/** Null when it has been withdrawn, which is believed only while the rest of the bucket answers. */
export async function readDocument({ date, game, series = game }) {
  const current = await read(`v1/${page.language}/${date}/${series}.json`);
  return current === null && !(await read("v1/index.json")) ? undefined : current;
}

export const readPage = (address) =>
  request(address, async (response) => new DOMParser().parseFromString(await response.text(), "text/html"));

/** Calls `look` now, at intervals while the tab shows, and when the player comes back to it. */
export function watch(look) {
  const ifShowing = () => document.hidden || look();
  look();
  setInterval(ifShowing, INTERVAL);
  document.addEventListener("visibilitychange", ifShowing);
  addEventListener("online", ifShowing);
  addEventListener("pageshow", (event) => event.persisted && look());
}

/** Each link leads to `game`, where its language has it. */
export async function linkLanguages(holder, game) {
  if (!holder) return;
  const languages = Object.entries((await read("v1/index.json"))?.languages ?? {});
  for (const [code, { name, games }] of languages) {
    const href = new URL(`${code}/${games.includes(game) ? `${game}/` : ""}index.html`, root);
    if (code !== page.language) holder.append(html("a", { href, lang: code, hreflang: code, translate: "no" }, name));
  }
}
