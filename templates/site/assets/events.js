// Tells this page's own scripts, and the page around a frame, how play goes.
import { tellParent } from "./frame.js";
import { page } from "./page.js";

export function raise(name, more) {
  const { game, series = game, language, date, number = null, revision } = page.document;
  const [type, details] = [`puzzle:${name}`, { game, series, language, date, number, revision, ...more }];
  document.dispatchEvent(new CustomEvent(type, { bubbles: true, detail: { type, ...details } }));
  tellParent(name, details);
}
