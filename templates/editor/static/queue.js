// The review queue: one card on the stage, the next one already fetched, and a way back from each decision.

import { after, settle, whileBusy } from "./forms.js";
import { retype, typed } from "./keeping.js";
import { button, clearProblems, report, showProblem } from "./messages.js";
import { fragment, send } from "./server.js";

const stage = document.getElementById("stage");
const items = [...document.querySelectorAll(".rail a")];
const undoButton = document.getElementById("undo");
const phone = matchMedia("(max-width: 900px)");
const undoable = [];
let current = items[0];
let ahead = {};

const fetchCard = (item) => fragment(`${item.pathname}/card`);
const isWaiting = (item) => item.dataset.state === "draft";
const around = (step) => items.at((items.indexOf(current) + step) % items.length);
const nextWaiting = () => items.map((_, step) => around(step + 1)).find(isWaiting);

function count() {
  const left = items.filter(isWaiting).length;
  document.getElementById("left").textContent = left;
  document.getElementById("clear").hidden = left > 0;
  if (undoButton) undoButton.disabled = undoable.length === 0;
}

function fetchAhead() {
  const item = nextWaiting();
  ahead = item && item !== current ? { item, card: fetchCard(item).catch(() => null) } : {};
}

async function show(item) {
  const card = (ahead.item === item && (await ahead.card)) || (await fetchCard(item));
  stage.replaceChildren(card);
  const { state, warnings } = stage.firstElementChild.dataset;
  Object.assign(item.dataset, { state, warnings });
  current.ariaCurrent = null;
  current = item;
  item.ariaCurrent = "true";
  item.scrollIntoView({ block: "nearest", inline: "nearest" });
  scrollTo(0, phone.matches ? document.querySelector(".queue").offsetTop : 0);
  stage.focus({ preventScroll: true });
  count();
  fetchAhead();
}

function attempt(work) {
  const refused = (refusal) => showProblem(refusal, stage.querySelector(".actions"));
  return whileBusy(() => {
    clearProblems();
    return work().catch(refused);
  });
}

function undo() {
  attempt(async () => {
    const { item, url, fields } = undoable.at(-1);
    const answer = await send(url, fields).catch((refusal) => {
      if (refusal.final) undoable.pop();
      count();
      throw refusal;
    });
    undoable.pop();
    carryOver(item, answer);
    ahead = {};
    await show(item);
    report(answer.message.startsWith("Undone") ? answer : { message: "Undone." });
  });
}

/** A restored puzzle has a new revision number, which the earlier steps back must now name. */
function carryOver(item, { revision }) {
  const earlier = undoable.findLast((step) => step.item === item);
  if (!earlier || !revision) return;
  const named = earlier.fields.find(([name]) => name === "slot");
  named[1] = named[1].replace(/\d+$/, revision);
}

async function decided(answer, form) {
  if (answer.undo) undoable.push({ item: current, ...answer.undo });
  const approved = form.getAttribute("action").endsWith("/approve");
  if (approved) current.dataset.state = "approved";
  report(answer, ...(answer.undo ? [button("Undo", undo)] : []));
  await show((approved && nextWaiting()) || current);
  await settle();
}

async function refused(refusal, form) {
  if (!refusal.changed) return showProblem(refusal, form);
  const kept = typed();
  await show(current);
  retype(kept);
  showProblem({ message: refusal.message }, stage.querySelector(".actions"));
  await settle();
}

if (stage) {
  const elsewhere = { ...after };
  after.done = (answer, form) => (stage.contains(form) ? decided : elsewhere.done)(answer, form);
  after.refused = (refusal, form) => (stage.contains(form) ? refused : elsewhere.refused)(refusal, form);
  document.getElementById("next").onclick = () => attempt(() => show(around(1)));
  document.getElementById("previous").onclick = () => attempt(() => show(around(-1)));
  undoButton?.addEventListener("click", undo);
  for (const item of items) {
    item.onclick = (event) => {
      event.preventDefault();
      attempt(() => show(item));
    };
  }
  fetchAhead();
}
