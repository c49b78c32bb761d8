// The dialog with the result, the statistics and the text to share.
import { byId, html, unseen } from "./dom.js";
import { embedded, page, t } from "./page.js";
import { loadHistory } from "./record.js";
import { isBlocked } from "./storage.js";
import { OUTCOMES, shift, statistics } from "./streaks.js";
import { lastRunning, withDaysOff } from "./weekdays.js";

/** An embed may name the page that it stands in. */
function articleAddress() {
  const address = embedded && new URLSearchParams(location.search).get("share");
  return /^https?:\/\/\S{1,2000}$/.test(address) ? address : null;
}

export function shareText({ lines }) {
  const address = articleAddress() ?? page.url ?? location.origin + location.pathname;
  const { number } = page.document;
  const title = Number.isInteger(number) ? `${page.title} ${t("number", { number })}` : page.title;
  return [`${title} · ${page.day}`, ...lines, address].join("\n");
}

/** `result` is null while the puzzle is unfinished. */
export function showResult(result, latest) {
  byId("result-title").textContent = result?.headline ?? t("statistics");
  byId("result-detail").textContent = result?.detail ?? page.title;
  byId("sharing").hidden = !result;
  byId("shared").textContent = "";
  if (result) {
    byId("share-text").textContent = result.lines.join("\n");
    byId("share").onclick = () => share(shareText(result));
  }
  if (!page.preview && !page.linked) showStatistics(loadHistory(page.document.series ?? page.document.game), latest);
  if (!byId("result").open) byId("result").showModal();
}

function showStatistics(history, latest) {
  const { played, won, streak, best } = statistics(withDaysOff(history, page.days), latest);
  const rate = new Intl.NumberFormat(page.language, { style: "percent" }).format(played && won / played);
  const figures = { played, win_rate: rate, streak, best_streak: best };
  for (const [id, value] of Object.entries(figures)) byId(id).textContent = value;
  // The last seven puzzles. Those of a series with days off span several weeks, so they go by date.
  const fields = page.days?.length < 7 ? { day: "numeric", month: "numeric" } : { weekday: "short" };
  const weekday = new Intl.DateTimeFormat(page.language, { ...fields, timeZone: "UTC" });
  const week = [latest];
  while (week.length < 7) week.unshift(lastRunning(shift(week[0], -1), page.days));
  byId("week").replaceChildren(...week.map((date) => {
    const status = OUTCOMES.includes(history[date]) ? history[date] : "unplayed";
    const mark = html("span", { class: "status" }, unseen(t(`status_${status}`)));
    return html("li", { "data-status": status }, weekday.format(new Date(date)), mark);
  }));
  byId("unsaved").hidden = !isBlocked();
  // A frame has storage of its own, so its streaks are moved from inside it.
  if (embedded && byId("move")) byId("move").search = location.search;
}

async function share(text) {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    const refusal = await navigator.share({ text }).then(() => null, (error) => error.name);
    if (!refusal || refusal === "AbortError") return;
  }
  try {
    await navigator.clipboard.writeText(text);
    byId("shared").textContent = t("copied");
  } catch {
    // Plain HTTP and most iframes have no clipboard.
    byId("share-text").textContent = text;
    getSelection().selectAllChildren(byId("share-text"));
    byId("shared").textContent = t(document.execCommand("copy") ? "copied" : "copy_by_hand");
  }
}
