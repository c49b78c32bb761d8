// Show a word's forms as it is typed. A ban is saved only with the family that is on show.

import "./keeping.js";
import { element, tell } from "./messages.js";
import { fragment } from "./server.js";

const PAUSE = 250;
const family = document.getElementById("family");
const form = family?.closest("form");
const typed = () => form.elements.word.value.trim();
let shown = null;
let timer;

async function show() {
  const word = typed();
  if (word === shown) return;
  let forms = element("p", { className: "faint" }, "Its other forms show here as you type.");
  let known = word;
  if (word.length >= 3) {
    forms = await fragment(`${family.dataset.url}?${new URLSearchParams({ word })}`).catch((refusal) => {
      if (!refusal.final) known = null;
      return element("p", { className: "faint" }, refusal.message);
    });
  }
  if (word !== typed() || word === shown) return;
  family.replaceChildren(forms);
  shown = known;
}

if (form) {
  form.elements.word.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(show, PAUSE);
  });
  form.addEventListener("submit", async (event) => {
    if (typed() === shown) return;
    event.preventDefault();
    event.stopPropagation();
    await show();
    if (typed() !== shown) return;
    if (family.querySelector("[name=form]")) tell("Not banned yet: check its forms, then press Ban it.");
    else form.requestSubmit();
  });
  family.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-untick]")) return;
    for (const box of family.querySelectorAll("[name=form]")) box.checked = false;
  });
  show();
}
