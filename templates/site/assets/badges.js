// Marks links to puzzles with how far the player has come.
import { html, set } from "./dom.js";
import { t } from "./page.js";
import { loadHistory, loadProgress } from "./record.js";
import { OUTCOMES, currentRun } from "./streaks.js";
import { withDaysOff } from "./weekdays.js";

export function markLinks() {
  const histories = {};
  for (const link of document.querySelectorAll("a[data-game]")) {
    const { game, date, days } = link.dataset;
    const history = (histories[game] ??= loadHistory(game));
    const outcome = OUTCOMES.includes(history[date]) && history[date];
    const status = outcome || (loadProgress(game, date).moves && "started");
    set(link, { "data-status": status });
    if (status) link.querySelector(".status").replaceChildren(html("span", {}, t(`status_${status}`)));
    const count = currentRun(withDaysOff(history, days?.split(" ")), date).wins;
    link.querySelector(".streak")?.replaceChildren(count > 1 ? t("streak_of", { count }) : "");
  }
}
