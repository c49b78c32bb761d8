// What every page has: keys, dialogs, test-play, and boards that answer the pointer.

import "./forms.js";
import { keepForNextLoad } from "./keeping.js";

import("./loading.js");

const player = document.getElementById("player");
const frame = player.querySelector("iframe");

function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  });
}

on("click", "[data-open]", (opener) => document.getElementById(opener.dataset.open).showModal());
on("click", "[data-close]", (closer) => closer.closest("dialog").close());
on("click", "[data-keeping]", () => keepForNextLoad());

// A date box reports each digit as a change, so a typed date waits for Enter, or for the focus to leave.
let typingIn = null;
on("keydown", "[data-instant] [type=date]", (box, { key }) => {
  typingIn = box;
  if (key === "Enter") box.form.requestSubmit();
});
on("pointerdown", "[data-instant] [type=date]", () => (typingIn = null));
on("change", "[data-instant]", (form, { target }) => target === typingIn || form.requestSubmit());
on("focusout", "[data-instant] [type=date]", (box, { relatedTarget }) => {
  const changed = box === typingIn && box.value !== box.defaultValue && !box.validity.badInput;
  if (changed && !relatedTarget?.closest("a, button, select")) box.form.requestSubmit();
});

const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", "’": "'" };
const plain = (text) =>
  text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").replace(/[ßæœø’]/g, (letter) => PLAIN[letter]);

on("input", "[data-sieve]", (box) => {
  const sought = plain(box.value.trim());
  for (const item of document.querySelectorAll(box.dataset.sieve)) {
    item.hidden = !plain(item.textContent).includes(sought);
  }
});

on("click", "[data-play]", (link, event) => {
  if (event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  frame.contentWindow.location.replace(link.href);
  player.showModal();
});
player.addEventListener("close", () => frame.contentWindow.location.replace("about:blank"));
frame.addEventListener("load", () => {
  if (!player.open) return;
  const inside = frame.contentDocument;
  frame.focus();
  inside.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !inside.querySelector("dialog[open]")) player.close();
  });
});

function choose(group, index) {
  group.querySelectorAll("[data-choice]").forEach((choice, at) => (choice.ariaPressed = at === index));
  group.querySelectorAll("[data-panel]").forEach((panel, at) => (panel.hidden = at !== index));
}

const choicesOf = (group) => [...group.querySelectorAll("[data-choice]")];

on("click", "[data-choice]", (choice) => {
  const group = choice.closest("[data-switch]");
  choose(group, choicesOf(group).indexOf(choice));
});

function stepChoice(step) {
  const group = document.querySelector("[data-switch]");
  if (!group) return;
  const choices = choicesOf(group);
  const at = choices.findIndex((choice) => choice.ariaPressed === "true");
  choose(group, (at + step + choices.length) % choices.length);
}

function light(chip, lit) {
  const board = chip.closest(".card").querySelector(".board");
  const trace = board.querySelector(`[data-word="${CSS.escape(chip.dataset.word)}"]`);
  trace?.classList.toggle("lit", lit);
  board.classList.toggle("lighting", lit && trace !== null);
}

for (const type of ["pointerover", "focusin"]) on(type, "a[data-word]", (chip) => light(chip, true));
for (const type of ["pointerout", "focusout"]) on(type, "a[data-word]", (chip) => light(chip, false));

document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input:not([type=checkbox]), textarea, select");
  const scrolling = event.key.startsWith("Arrow") && event.target.matches(".scroller");
  if (typing || scrolling || document.querySelector("dialog[open]")) return;
  if (event.key === "[" || event.key === "]") return stepChoice(event.key === "]" ? 1 : -1);
  // A held key must not approve card after card.
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const control = document.querySelector(`[data-key~="${CSS.escape(key)}"]:not(:disabled)`);
  if (!control || control.closest("[hidden], [aria-busy=true]")) return;
  event.preventDefault();
  control.click();
});
