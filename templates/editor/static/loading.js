// Parts of a page that come later: `data-load` is filled once, and `data-again` replaces itself.

import { problem } from "./messages.js";
import { fragment } from "./server.js";

const POLL = 700;

async function load(holder) {
  const url = holder.dataset.load;
  delete holder.dataset.load;
  holder.replaceChildren(await fragment(url).catch(problem));
}

async function poll(part) {
  await new Promise((resolve) => setTimeout(resolve, POLL));
  const fresh = await fragment(part.dataset.again).catch(() => null);
  // Or the Stop button would be replaced under a finger, or lose the focus.
  if (!fresh || part.querySelector("button:active")) return;
  const focused = part.querySelector("button:focus");
  part.replaceWith(fresh);
  if (focused) document.querySelector("[data-again] button")?.focus();
}

for (let holder; (holder = document.querySelector("[data-load]")); ) await load(holder);
for (let part; (part = document.querySelector("[data-again]")); ) await poll(part);
