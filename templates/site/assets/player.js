// Everything around a game: progress, the day's result, dialogs, the clock and news from the bucket.
import { linkLanguages } from "./bucket.js";
import { count } from "./collector.js";
import { byId, html } from "./dom.js";
import { raise } from "./events.js";
import { fitFrame } from "./frame.js";
import { Guard } from "./guard.js";
import { watchNews } from "./news.js";
import { dismiss, notify, page, t } from "./page.js";
import { followProgress, loadHistory, loadProgress, recordOutcome, saveProgress, trimProgress } from "./record.js";
import { shareText, showResult } from "./results.js";
import { asResult, better, outranks } from "./standing.js";
import { load, save } from "./storage.js";
import { OUTCOMES } from "./streaks.js";
import { Table } from "./table.js";

const { game, series = game, date } = page.document;
/** A draft's preview, or a puzzle from a player's link, has no streak and is not counted. */
const daily = !page.preview && !page.linked;
const place = page.linked ? [`${game}:linked`, page.linked] : [series, date];
/** Time to see the last move before the result covers it. */
const PAUSE = 900;
const MOST_REFUSED = 50;

const gist = ({ moves, revealed, practice }) => JSON.stringify([moves, revealed, practice]);

/** `mount(round, table)` gives a view with `draw()`, `result()` and, if it shows the time, `tick()`. */
export function play(Round, mount) {
  fitFrame();
  new Player(Round, mount);
}

/** In a frame a dialog would take the focus, and scroll the page around it, so the rules stand in a notice. */
function introduce() {
  if (parent === window) return byId("help").showModal();
  const rules = [...document.querySelectorAll(".rules li")].map((rule) => rule.textContent);
  const close = html("button", { class: "link" }, t("close"));
  close.addEventListener("click", () => dismiss("rules"));
  notify("rules", rules.join(" "), " ", close);
}

/** What is saved beside the round, and outlasts it. `counted` is the last event that the collector was sent. */
function dayIn({ result, beforePractice, counted, refused }) {
  return { result: asResult(result), beforePractice, counted, refused: Array.isArray(refused) ? refused : [] };
}

class Player {
  latest = date;
  guard = new Guard();
  leave = html("button", { class: "button", id: "end-practice" }, t("end_practice"));

  constructor(Round, mount) {
    Object.assign(this, { Round, mount });
    byId("open-result").after(this.leave);
    this.lay(loadProgress(...place));
    this.wireDialogs();
    this.keepTime();
    if (page.preview) return;
    trimProgress(...place);
    followProgress(...place, () => this.catchUp());
    addEventListener("pageshow", (event) => event.persisted && this.catchUp());
    if (!load("seen")[game]) introduce();
    save("seen", { ...load("seen"), [game]: true });
    if (!daily) return;
    watchNews({
      corrected: (document) => this.correct(document),
      confirmed: () => (this.ahead = false),
      dated: (latest) => (this.latest = latest > date ? latest : date),
    });
    linkLanguages(byId("languages"), series);
  }

  lay(progress) {
    const focused = byId("play").contains(document.activeElement);
    this.table?.clear();
    this.round = this.Round.resume(page.document.puzzle, progress);
    this.day = dayIn(progress);
    // Progress from a later revision than this page's waits for that revision to arrive.
    this.ahead = progress.revision > page.document.revision;
    this.started = Boolean(progress.moves);
    this.table = new Table(() => this.moved());
    this.view = this.mount(this.round, this.table);
    this.before = this.state();
    const outdated = this.started && progress.revision < page.document.revision;
    if (outdated && progress.fingerprint !== this.round.fingerprint) this.startAfresh();
    if (outdated || (this.round.outcome && !this.day.result)) this.keep();
    this.draw();
    if (focused) byId("play").querySelector("[tabindex='0'], button")?.focus();
  }

  /** A correction has changed the answers. Only a win outlasts that. */
  startAfresh() {
    if (daily) recordOutcome(series, date, undefined);
    if (this.day.result?.outcome !== "won") this.day.result = undefined;
    this.day.beforePractice = undefined;
  }

  /** What a move is compared with. */
  state() {
    const { outcome, endings, hintsUsed } = this.round;
    return structuredClone({ outcome, endings, hintsUsed, progress: this.round.progress() });
  }

  /** Takes up moves made in another tab. */
  catchUp() {
    const progress = loadProgress(...place);
    if (gist(progress) !== gist(this.round.progress())) this.lay(progress);
    else this.day = dayIn(progress);
  }

  correct(document) {
    if (this.started) this.keep();
    const { before, round } = this;
    page.document = document;
    this.lay(loadProgress(...place));
    this.table.tell(t("replaced"));
    if (round.fingerprint !== this.round.fingerprint) this.guard.hold(byId("play"));
    // The word that an editor took out may have been the last one missing.
    if (this.started && this.round.won && before.outcome !== "won") this.finish(true);
  }

  draw() {
    this.view.draw();
    byId("play").dataset.outcome = this.round.outcome ?? "";
    byId("open-result").hidden = !this.round.outcome && !this.day.result;
    byId("open-solution").hidden = !this.round.canReveal;
    this.leave.hidden = !this.round.practice || !this.day.beforePractice;
  }

  keep() {
    if (this.ahead) return;
    const { day, round } = this;
    if (!round.practice) day.result = better(day.result, this.roundResult());
    if (day.counted === "start") this.countEnd();
    saveProgress(...place, { revision: page.document.revision, ...round.progress(), ...day });
    if (daily && day.result) recordOutcome(series, date, day.result.outcome);
  }

  /** The collector knows no players, so a browser tells it of one start and one end: the first. */
  countEnd() {
    const { day, round } = this;
    day.refused = [...new Set([...day.refused, ...(round.refused ?? [])])].slice(0, MOST_REFUSED);
    if (!day.result) return;
    const { seconds, hintsUsed: hints = 0, foundWords: found = [] } = round;
    count("end", { outcome: day.result.outcome, seconds: Math.round(seconds), hints, found, refused: day.refused });
    Object.assign(day, { counted: "end", refused: [] });
  }

  moved() {
    const { before, day, round, started } = this;
    const now = (this.before = this.state());
    const { practice } = round;
    if (practice && !before.progress.practice) day.beforePractice = before.progress;
    if (daily && !practice && !day.counted && !day.result && count("start")) day.counted = "start";
    this.started = true;
    this.keep();
    this.draw();
    if (!started) raise("start");
    if (now.hintsUsed > before.hintsUsed) raise("hint", { hints: now.hintsUsed });
    if (gist(now.progress) !== gist(before.progress)) raise("progress", { ...round.headway, practice });
    const ended = now.endings > before.endings;
    if (now.outcome && (ended || now.outcome !== before.outcome)) this.finish(ended);
  }

  finish(showsResult) {
    const { outcome, practice } = this.round;
    const show = () => (this.guard.isBusy ? setTimeout(show, 200) : this.round.outcome && this.interrupt());
    if (showsResult) setTimeout(show, PAUSE);
    raise("complete", { outcome, practice, share: shareText(this.result()) });
    if (!daily || outcome !== "won" || load("storage").asked) return;
    // Some browsers ask the player, so it is done once, when there is a streak to lose.
    save("storage", { asked: true });
    navigator.storage?.persist?.().catch(() => {});
  }

  interrupt() {
    if (!byId("result").open) this.guard.hold(byId("result"));
    this.showResult();
  }

  roundResult() {
    const { outcome, score } = this.round;
    return outcome ? { headline: t(`headline_${outcome}`), ...this.view.result(), outcome, score } : undefined;
  }

  /** The day's result, with a line on the round at hand if that is another. */
  result() {
    const now = this.roundResult();
    let day = this.day.result ?? now;
    if (!day) return null;
    // Of a result from another device, or from long ago, only the outcome is known.
    const outcome = daily && loadHistory(series)[date];
    if (OUTCOMES.includes(outcome) && (outranks(outcome, day.outcome) || (day === now && this.round.practice))) {
      const detail = t(`status_${outcome}`);
      day = { headline: t(`headline_${outcome}`), detail, lines: [detail] };
    }
    return now && now.detail !== day.detail ? { ...day, detail: `${day.detail}\n${t("this_round", now)}` } : day;
  }

  showResult() {
    showResult(this.result(), this.latest);
  }

  endPractice() {
    this.lay({ revision: page.document.revision, ...this.day.beforePractice, ...this.day });
    this.keep();
    byId("open-result").focus({ preventScroll: true });
  }

  reveal() {
    this.round.reveal();
    this.table.tell(t("solution_shown"));
    this.moved();
    if (!byId("open-result").hidden) byId("open-result").focus({ preventScroll: true });
    if (byId("play").getBoundingClientRect().top < 0) byId("play").scrollIntoView();
  }

  wireDialogs() {
    addEventListener("click", ({ target, clientX: x, clientY: y }) => {
      const dialog = target.closest?.("dialog");
      if (!dialog) return;
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      const outside = target === dialog && (x < left || x > right || y < top || y > bottom);
      if (outside || target.closest("[data-close]")) dialog.close();
    });
    const settled = () => page.preview || this.round.revealsFreely;
    const actions = {
      "open-help": () => byId("help").showModal(),
      "open-stats": () => this.showResult(),
      "open-result": () => this.showResult(),
      "open-solution": () => (settled() ? this.reveal() : byId("solution").showModal()),
      "end-practice": () => this.endPractice(),
      reveal: () => (byId("solution").close(), this.reveal()),
      share: () => raise("share", { share: shareText(this.result()) }),
    };
    for (const [id, action] of Object.entries(actions)) byId(id)?.addEventListener("click", action);
  }

  /** The clock runs only while the board can be seen. */
  keepTime() {
    let last = performance.now();
    const tick = (showing) => {
      const now = performance.now();
      if (showing && !document.querySelector("dialog[open]")) this.round.tick((now - last) / 1000);
      last = now;
      this.view.tick?.();
    };
    setInterval(() => tick(!document.hidden), 500);
    document.addEventListener("visibilitychange", () => {
      tick(document.hidden);
      if (document.hidden && this.started) this.keep();
    });
  }
}
