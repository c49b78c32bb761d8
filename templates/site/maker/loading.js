// Fetching what a page needs to know of its language, and opening the page's link.
import { byId, html } from "../assets/dom.js";
import { page, root, t } from "../assets/page.js";
import { Blocklist } from "./blocklist.js";
import { LinkError, readLink } from "./link.js";
import { openLink } from "./puzzles.js";

async function fetched(key) {
  const response = await fetch(new URL(key, root));
  if (!response.ok) throw new Error(`${key}: ${response.status}`);
  return response;
}

export const fetchHashes = async () => (await fetched(page.files.blocklist)).json();

/** It is unpacked here, because a bucket does not compress. */
export async function fetchWordList() {
  const { body } = await fetched(page.files.words);
  return new Response(body.pipeThrough(new DecompressionStream("gzip"))).text();
}

/** The link's puzzle, or null once the page says why there is none. */
export async function openOwnLink() {
  addEventListener("hashchange", () => location.reload());
  const fragment = location.hash.slice(1);
  try {
    readLink(fragment);
    const hashes = await fetchHashes().catch(() => null);
    if (!hashes) return refuse(t("not_loaded"));
    return openLink(fragment, new Blocklist(hashes, page.letters));
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    return refuse(t(`link_${error.reason}`));
  }
}

export function refuse(reason) {
  const way = html("a", { class: "button primary", href: "index.html" }, t("make_your_own"));
  const notice = html("div", { id: "refusal", class: "lead" }, html("h1", {}, t("link_refused")), html("p", { role: "alert" }, reason), html("p", {}, way));
  document.querySelector("main").replaceChildren(notice);
  document.body.classList.add("opened");
  return null;
}

export function showMaker() {
  const way = html("a", { href: "index.html", target: parent !== window && "_blank" }, t("make_your_own"));
  byId("notices").append(html("p", { class: "notice", "data-notice": "maker" }, t("made_by_player_in_full"), " ", way));
}
