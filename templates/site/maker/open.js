// Opens a link in the ordinary player.
import { byId, html } from "../assets/dom.js";
import { notify, page, root, t } from "../assets/page.js";
import { loadProgress } from "../assets/record.js";
import { fetchWordList, openOwnLink, refuse, showMaker } from "./loading.js";
import { Traces } from "./traces.js";

async function addBonusWords(puzzle) {
  const answers = [puzzle.spangram, ...puzzle.words].map(({ word }) => word);
  const list = await fetchWordList().catch(() => null);
  if (list) {
    puzzle.bonus = new Traces(puzzle.grid).wordsOf(list).filter((word) => !answers.includes(word));
    const credit = html("a", { href: new URL(page.files.licence, root) }, t("word_list_credit"));
    document.querySelector("main").append(html("p", { class: "small credit" }, credit));
    return;
  }
  // The player keeps only the found words that the puzzle lists.
  const found = loadProgress("strands:linked", page.linked).moves?.bonus;
  puzzle.bonus = Array.isArray(found) ? found : [];
  notify("words", t("no_bonus_words"));
}

async function start({ id, game, difficulty, puzzle }) {
  if (game !== page.game) return location.replace(`${game}.html${location.search}${location.hash}`);
  const isTest = new URLSearchParams(location.search).has("test");
  if (isTest) notify("test", t("test_notice"), " ", html("a", { href: "index.html" }, t("back_to_making")));
  else showMaker();
  Object.assign(page, {
    document: { game, language: page.language, date: null, revision: 1, difficulty, puzzle },
    // A test does not spoil the link for whoever next uses this browser.
    linked: isTest ? `test-${id}` : id,
    url: (page.url ?? location.origin + location.pathname) + location.hash,
    day: t("made_by_player"),
  });
  if (puzzle.bonus) await addBonusWords(puzzle);
  const label = document.querySelector(".heading .difficulty");
  label?.setAttribute("class", `difficulty ${difficulty}`);
  label?.lastChild.replaceChildren(t(difficulty));
  byId("print")?.setAttribute("href", `print.html${location.hash}`);
  document.body.classList.add("opened");
  await import(new URL(page.player, root).href).catch((error) => {
    refuse(t("not_loaded"));
    throw error;
  });
}

openOwnLink().then((opened) => opened && start(opened));
