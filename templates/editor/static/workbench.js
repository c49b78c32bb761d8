// What is typed into a step and not yet tried is never left out of a save: it is tried first, to be seen.

import { tellAfterLoad } from "./forms.js";

const saving = document.querySelector(".saving form");
const isTyped = (field) => field.value !== (field.defaultValue ?? field.options[0].value);
const isUnsent = (field) => !("withEveryForm" in field.dataset) && isTyped(field);

saving.addEventListener("submit", (event) => {
  const field = [...document.querySelectorAll(".steps [data-keep]")].find(isUnsent);
  if (!field) return;
  event.preventDefault();
  event.stopPropagation();
  const buttons = field.form.querySelectorAll("button");
  if (buttons.length > 1) {
    field.setCustomValidity(`Nothing is saved yet. Press ${[...buttons].map((b) => b.textContent).join(" or ")}, or empty this.`);
    field.reportValidity();
    field.setCustomValidity("");
  } else if (field.form.reportValidity()) {
    tellAfterLoad(field.form, "Not saved yet: this is the board with your last change. Look it over, then save.");
    field.form.requestSubmit();
  }
});
