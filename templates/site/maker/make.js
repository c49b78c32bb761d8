// The page on which a player makes a puzzle.
import { byId, fill, html, set } from "../assets/dom.js";
import { notify, page, root, t } from "../assets/page.js";
import { Blocklist } from "./blocklist.js";
import { readDraft } from "./draft.js";
import { drawBoard } from "./drawing.js";
import { readLink } from "./link.js";
import { fetchHashes } from "./loading.js";
import { openLink } from "./puzzles.js";
import { Workshop } from "./workshop.js";

const MOST_SHOWN = 5;
/** The draft lasts as long as the tab, so that a test play or a reload does not lose it. */
const DRAFT = `puzzles:${root.pathname}:${page.language}:draft`;

const form = byId("draft");
const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
let seed = newSeed();
let blocklist, workshop, draft, ordered;
/** What the worker had to say of the newest job: its `problems` and `remarks`. */
let made = null;

function keep() {
  try {
    sessionStorage.setItem(DRAFT, JSON.stringify({ ...Object.fromEntries(new FormData(form)), seed }));
  } catch {
    // Then it lasts only as long as the page, which must stay open.
    for (const id of ["test", "print"]) byId(id).target = "_blank";
  }
}

function restore() {
  try {
    const { seed: kept, ...fields } = JSON.parse(sessionStorage.getItem(DRAFT));
    // Whatever was typed before this script arrived is newer.
    if (["clue", "key", "words"].some((name) => form.elements[name].value !== "" && form.elements[name].value !== fields[name])) return;
    for (const [name, value] of Object.entries(fields)) form.elements[name].value = value;
    seed = kept;
  } catch {
    // There is none, or storage is blocked.
  }
}

function update() {
  const fields = Object.fromEntries(new FormData(form));
  const { game } = fields;
  byId("maker").dataset.game = game;
  for (const part of document.querySelectorAll("[data-only]")) part.hidden = part.dataset.only !== game;
  // The example would overwrite what is typed.
  byId("example").hidden = Boolean(fields.clue || fields.key || fields.words);
  keep();
  if (!blocklist) return;
  draft = readDraft({ ...fields, size: fields[`${game}-size`] }, blocklist);
  const { letters, cells, entries, job } = draft;
  byId("count").textContent = cells ? t("letters_of", { count: letters, total: cells })
    : `${t("word_count", { count: entries.length })} · ${t("letter_count", { count: letters })}`;
  fill(byId("meter"), cells ? letters / cells : 0);
  const order = JSON.stringify([job, seed]);
  if (job && order === ordered) return say();
  ordered = order;
  made = null;
  say();
  setState(job ? "working" : "empty");
  workshop.order(job ? { ...job, seed } : null);
}

function say() {
  const problems = [...draft.problems, ...(made?.problems ?? [])];
  const remarks = [...draft.remarks, ...(made?.remarks ?? [])];
  // Too few letters is where every puzzle starts, and no mistake.
  const line = (look) => ({ say, ...values }) => html("li", { class: say === "too_few" ? "remark" : look }, t(say, values));
  const lines = [...problems.map(line("problem")), ...remarks.map(line("remark"))];
  const more = lines.length - MOST_SHOWN;
  const list = html("ul", {}, more > 1 ? [...lines.slice(0, MOST_SHOWN), html("li", { class: "remark" }, t("and_more", { count: more }))] : lines);
  // A screen reader reads out only what has changed.
  if (byId("problems").textContent !== list.textContent) byId("problems").replaceChildren(list);
  for (const name of ["clue", "key", "words"]) {
    set(form.elements[name], { "aria-invalid": problems.some(({ field }) => field === name) && "true" });
  }
}

/** Nothing can be shared while the board on show is not that of the words. */
function setState(state) {
  byId("outcome").dataset.state = state;
  set(byId("outcome"), { "aria-busy": state === "working" && "true" });
  byId("shared").textContent = "";
  byId("shuffle").disabled = !draft.job;
  byId("share").disabled = state !== "ready";
  if (state === "ready") return;
  byId("link").value = "";
  for (const id of ["test", "print"]) set(byId(id), { href: null, "aria-disabled": "true" });
  if (state === "empty") for (const id of ["preview", "ready"]) byId(id).replaceChildren();
}

function show({ fragment, problem }) {
  if (problem) {
    made = { problems: [{ say: problem }] };
    say();
    return setState("empty");
  }
  const { game, difficulty, puzzle } = openLink(fragment, blocklist);
  const used = [puzzle.spangram, ...puzzle.words].map((entry) => entry?.word);
  const spare = draft.entries.filter(({ word }) => !used.includes(word)).map(({ display }) => display);
  made = { remarks: [] };
  if (spare.length) made.remarks.push({ say: "left_out", words: spare.join(", ") });
  if (difficulty !== draft.job.difficulty) made.remarks.push({ say: "other_difficulty", difficulty: t(difficulty) });
  say();
  byId("preview").replaceChildren(html("p", { class: "clue" }, puzzle.theme || null), drawBoard(puzzle, true));
  byId("ready").textContent = t("ready");
  byId("link").value = new URL(`${game}.html#${fragment}`, page.url ?? location.href).href;
  set(byId("test"), { href: `${game}.html?test#${fragment}`, "aria-disabled": null });
  set(byId("print"), { href: `print.html#${fragment}`, "aria-disabled": null });
  setState("ready");
}

async function share() {
  const url = byId("link").value;
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    const refusal = await navigator.share({ url }).then(() => null, (error) => error.name);
    // A second tap finds the first one's sheet still open.
    if (!refusal || ["AbortError", "InvalidStateError"].includes(refusal)) return;
  }
  try {
    await navigator.clipboard.writeText(url);
    byId("shared").textContent = t("copied");
  } catch {
    // Plain HTTP has no clipboard.
    byId("link").select();
    byId("shared").textContent = t(document.execCommand("copy") ? "copied" : "copy_by_hand");
  }
}

async function load() {
  const hashes = await fetchHashes().catch(() => null);
  if (!hashes) return notify("loading", t("not_loaded"));
  blocklist = new Blocklist(hashes, page.letters);
  workshop = new Workshop(new URL(page.worker, root), hashes, page.letters, show);
  update();
}

/** A link that has lost its page's name still finds its puzzle. */
function followLink() {
  if (!/^#\d+\./.test(location.hash)) return;
  let game = "strands";
  try {
    ({ game } = readLink(location.hash.slice(1)));
  } catch {
    // The player says what is wrong.
  }
  location.replace(`${game}.html${location.hash}`);
}

followLink();
addEventListener("hashchange", followLink);
restore();
form.addEventListener("input", update);
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("pageshow", update);
byId("example").addEventListener("click", () => {
  for (const name of ["clue", "key", "words"]) form.elements[name].value = t(`example_${name}`);
  form.elements["strands-size"].value = "usual";
  form.elements.words.focus();
  update();
});
byId("shuffle").addEventListener("click", () => {
  seed = newSeed();
  update();
});
byId("share").addEventListener("click", share);
byId("link").addEventListener("focus", () => byId("link").select());
update();
load();
