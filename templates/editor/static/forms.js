// Forms are sent in the background, so that a refusal leaves the page, and what was typed, as it is.

import { keepForNextLoad, retype, subjectOf, typed } from "./keeping.js";
import { button, clearProblems, report, showProblem, tell } from "./messages.js";
import { fragment, Refusal, send } from "./server.js";

const FLASH = "flash";
const SETTLING = 350;
const main = document.querySelector("main");
const notes = new WeakMap();
let leaving = false;

/** Time enough to tell a second press from a decision on what has just appeared. */
export const settle = () => new Promise((resolve) => setTimeout(resolve, SETTLING));

/** Say this on the page that the form leads to. */
export const tellAfterLoad = (form, message) => notes.set(form, message);

/** Run one request at a time: a key pressed meanwhile would decide on something not yet seen. */
export async function whileBusy(work) {
  if (main.ariaBusy === "true") return;
  main.ariaBusy = "true";
  try {
    await work();
  } finally {
    main.ariaBusy = leaving ? "true" : null;
  }
}

function follow(answer, form = null) {
  leaving = true;
  if (subjectOf(answer.location) === subjectOf(location)) keepForNextLoad(form);
  const told = notes.has(form) ? { message: notes.get(form), warned: true } : answer;
  if (told.message) sessionStorage.setItem(FLASH, JSON.stringify(told));
  location.assign(answer.location);
}

/** Shows the page that the answer leads to without loading its styles and scripts again. */
async function followInPlace(answer, form) {
  const stays = form.matches(".in-place") && subjectOf(answer.location) === subjectOf(location);
  const fresh = stays && (await fragment(answer.location).catch(() => null))?.querySelector("main");
  if (!fresh) return follow(answer, form);
  const [kept, focused] = [typed(form), form.contains(document.activeElement)];
  main.replaceChildren(...fresh.childNodes);
  history.replaceState(null, "", answer.location);
  retype(kept);
  if (focused) main.querySelector(".in-place button")?.focus({ preventScroll: true });
  showFlash(answer);
  await settle();
}

/** What happens after a form is answered. The queue has its own ways. */
export const after = { done: followInPlace, refused: showProblem };

async function submit(form, submitter) {
  const fields = new FormData(form, submitter);
  for (const field of document.querySelectorAll("[data-with-every-form]")) fields.set(field.name, field.value);
  clearProblems();
  try {
    await after.done(await send(form.getAttribute("action"), fields), form);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notes.delete(form);
    await after.refused(error, form);
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post" || form.enctype === "multipart/form-data") return;
  event.preventDefault();
  if (!form.dataset.confirm || confirm(form.dataset.confirm)) whileBusy(() => submit(form, event.submitter));
});

// The second click of a double click may land on the next card's button, however long that took to come.
document.addEventListener(
  "click",
  (event) => event.detail > 1 && event.target.closest("button")?.form?.method === "post" && event.preventDefault(),
  true,
);

// A page that the Back button brings out of the browser's cache shows revisions long gone.
addEventListener("pageshow", (event) => event.persisted && location.reload());

function showFlash(told) {
  const { undo } = told;
  const takeBack = async () => {
    const answer = await send(undo.url, undo.fields);
    follow({ ...answer, location: location.pathname + location.search, undo: null });
  };
  const undoing = button("Undo", () => whileBusy(() => takeBack().catch((refusal) => tell(refusal.message))));
  undoing.dataset.key = "u";
  report(told, ...(undo ? [undoing] : []));
  whileBusy(settle);
}

const flash = sessionStorage.getItem(FLASH);
sessionStorage.removeItem(FLASH);
if (flash) showFlash(JSON.parse(flash));
