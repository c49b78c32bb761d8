// Tells this page's own scripts, and the page around a frame, how play goes.
import { tellParent } from "./frame.js";
import { page } from "./page.js";

export function raise(name, more) {
  const { game, language, date, revision } = page.document;
  const [type, details] = [`puzzle:${name}`, { game, language, date, revision, ...more }];
  document.dispatchEvent(new CustomEvent(type, { bubbles: true, detail: { type, ...details } }));
  tellParent(name, details);
}
