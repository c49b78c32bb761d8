// What the page was rendered with: its data, its strings, and the way to the rest of the site.
import { byId, html } from "./dom.js";

export const page = JSON.parse(byId("data").textContent);
export const root = new URL(page.root || "./", document.baseURI);
export const embedded = new URLSearchParams(location.search).has("embed");

const plurals = new Intl.PluralRules(page.language);

export function t(key, values = {}) {
  let text = page.strings[key];
  if (typeof text === "object") text = text[plurals.select(values.count)] ?? text.other;
  return text.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

export function gameLink(date, game) {
  return new URL(`${page.language}/${date}/${game}/index.html${embedded ? location.search : ""}`, root).href;
}

/** Shows a notice, in place of any earlier one of its kind. */
export function notify(kind, ...content) {
  const notice = html("p", { class: "notice", "data-notice": kind }, ...content);
  const earlier = document.querySelector(`[data-notice="${kind}"]`);
  if (!earlier) byId("notices").append(notice);
  else if (earlier.innerHTML !== notice.innerHTML) earlier.replaceWith(notice);
}

export function dismiss(kind) {
  document.querySelector(`[data-notice="${kind}"]`)?.remove();
}
