// Ask whether a theme can fill a board whenever its writer pauses.

import "./keeping.js";
import { clearProblems, element, showProblem } from "./messages.js";
import { fragment } from "./server.js";

const PAUSE = 300;
const form = document.querySelector(".writing");
const verdict = document.getElementById("trial");
let timer;
let latest = 0;

async function judge() {
  const mine = ++latest;
  const refused = (refusal) => element("p", { className: "problem" }, refusal.message);
  const fields = new FormData(form);
  fields.delete("sponsor_logo");
  const answer = await fragment(verdict.dataset.url, fields).catch(refused);
  if (mine === latest) verdict.replaceChildren(answer);
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(judge, PAUSE);
});

// Pinning leaves the page, and takes the theme as it was last saved.
document.querySelector(".pinning")?.addEventListener("submit", (event) => {
  if ([...form.querySelectorAll("[data-keep], [type=file]")].every((field) => field.value === field.defaultValue)) return;
  event.preventDefault();
  event.stopPropagation();
  clearProblems();
  showProblem({ message: "Save your changes to the theme first, then pin it." }, event.target);
});

if (form.elements.words.value) judge();
