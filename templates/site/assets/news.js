// What an open game learns from the bucket: a correction, a withdrawal, a new day, the day's other games.
import { markLinks } from "./badges.js";
import { readDocument, readLatest, readMonth, readPage, watch } from "./bucket.js";
import { byId, html } from "./dom.js";
import { dismiss, gameLink, notify, page, t } from "./page.js";
import { excuseGaps } from "./record.js";
import { lastRunning } from "./weekdays.js";

export function watchNews({ corrected, confirmed, dated }) {
  const { date, game, series = game } = page.document;
  let known = null;

  async function look() {
    const [current, latest] = await Promise.all([readDocument(page.document), readLatest()]);
    if (current?.revision > page.document.revision) {
      if (current.sponsor || page.document.sponsor) showSponsor();
      corrected(current);
      announce("note", true, current.note ? t("corrected", { note: current.note }) : t("replaced"));
      showDifficulty(current.difficulty);
    }
    if (current) confirmed();
    if (current !== undefined) showWithdrawn(!current);
    if (!latest?.date) return;
    const own = await latestOf(series, latest);
    if (own.date > date && own.isOut) {
      const link = html("a", { href: gameLink(own.date, series) }, t("play_latest"));
      if (known && known < own.date) announce("day", true, t("new_puzzle"), " ", link);
      else if (!known) announce("day", false, t("from_archive"), " ", link);
    }
    if (latest.date === date) linkOthers(latest.games);
    else if (!known) readMonth(date).then((month) => linkOthers(month?.days[date] ?? {}));
    dated(own.date);
    if (!known) excuseGaps(series, own.date);
    if (!known || own.isOut) known = own.date;
  }

  watch(look);
}

/** The series' own latest day, which on a day off is earlier than the site's. */
async function latestOf(series, latest) {
  const date = latest.games[series] ? latest.date : lastRunning(latest.date, page.days);
  const games = date === latest.date ? latest.games : (await readMonth(date))?.days[date];
  return { date, isOut: Boolean(games?.[series]) };
}

/** News never moves the board. It rests below the game, and if urgent lies over the masthead until put away. */
function announce(kind, urgent, ...content) {
  const close = urgent && html("button", { class: "put-away", "aria-label": t("close") });
  notify(kind, ...content, close);
  const notice = document.querySelector(`[data-notice="${kind}"]`);
  notice.classList.add("late");
  notice.classList.toggle("urgent", urgent);
  if (close) close.onclick = () => (notice.classList.remove("urgent"), close.remove());
}

function showDifficulty(level) {
  const label = document.querySelector(".heading .difficulty");
  label?.setAttribute("class", `difficulty ${level}`);
  label?.lastChild.replaceChildren(t(level));
}

async function showSponsor() {
  const fresh = (await readPage(location.href))?.getElementById("sponsor");
  if (fresh) byId("sponsor")?.replaceWith(fresh);
}

function showWithdrawn(withdrawn) {
  document.body.classList.toggle("withdrawn", withdrawn);
  if (withdrawn) notify("withdrawn", t("withdrawn"));
  else dismiss("withdrawn");
}

function linkOthers(games) {
  for (const link of byId("more").querySelectorAll("a")) {
    link.href = gameLink(link.dataset.date, link.dataset.game);
    link.parentElement.hidden = !games[link.dataset.game];
  }
  byId("more").hidden = !byId("more").querySelector("li:not([hidden])");
  markLinks();
}
