// What the desk tells the editor: a toast for what was done, and a lasting line for what was refused.

import { keepForNextLoad } from "./keeping.js";

const SHOWN_FOR = 10_000;
const toast = document.getElementById("toast");
let timer;

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (label, onclick) => element("button", { type: "button", className: "small", onclick }, label);

export function tell(message, ...actions) {
  clearTimeout(timer);
  toast.replaceChildren(element("span", {}, message), ...actions);
  timer = setTimeout(() => toast.replaceChildren(), SHOWN_FOR);
}

/** A message that tells of something left undone stays until it is dismissed. */
export function report({ message, warned }, ...actions) {
  tell(message, ...actions, ...(warned ? [button("Dismiss", () => toast.replaceChildren())] : []));
  if (warned) clearTimeout(timer);
}

export function problem(refusal) {
  const line = element("p", { className: "problem", role: "alert" }, refusal.message);
  if (refusal.changed || refusal.stale) {
    line.append(" ", button(refusal.changed ? "Look again" : "Reload, keeping my text", reload));
  }
  return line;
}

export function clearProblems() {
  document.querySelectorAll(".problem[data-passing]").forEach((line) => line.remove());
}

/** Put a refusal where the editor is looking: in the open dialog, or else under the form's own row. */
export function showProblem(refusal, place) {
  const line = problem(refusal);
  line.dataset.passing = "";
  if (place.matches(".stack")) place.append(line);
  else if (place.closest("li")) place.closest("li").append(line);
  else (place.closest(".actions, .page-head") ?? place).after(line);
  line.scrollIntoView({ block: "nearest" });
}

function reload() {
  keepForNextLoad();
  location.reload();
}
