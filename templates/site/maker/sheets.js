// A link on paper: one sheet for the puzzle, and one for its answers.
import { byId, html } from "../assets/dom.js";
import { page, t } from "../assets/page.js";
import { drawBoard } from "./drawing.js";
import { openOwnLink } from "./loading.js";

const item = (...content) => html("li", {}, content);

function lists({ spangram, words }, keyWord) {
  const listed = [...words].sort((a, b) => a.display.localeCompare(b.display, page.language));
  const answers = () => html("ul", { class: "list" },
    spangram && item(html("b", {}, spangram.display), ` (${keyWord})`), listed.map(({ display }) => item(display)));
  const blanks = () => html("ol", { class: "blanks" }, html("li", { class: "key" }, keyWord), words.map(() => item()));
  return { question: spangram ? blanks() : answers(), answer: answers() };
}

function show({ game, difficulty, puzzle }) {
  const { title, answers, instructions } = page.games[game];
  const count = puzzle.words.length + (puzzle.spangram ? 1 : 0);
  const below = lists(puzzle, t("key_word"));
  for (const kind of ["question", "answer"]) {
    const sheet = document.querySelector(`.${kind}`);
    sheet.querySelector("h1, h2").textContent = kind === "question" ? title : answers;
    sheet.querySelector("header p").textContent = `${t("made_by_player")} · ${t(difficulty)}`;
    if (kind === "question") sheet.append(html("p", { class: "instructions" }, instructions.replace("{count}", count)));
    sheet.append(html("p", { class: "clue" }, puzzle.theme || null), drawBoard(puzzle, kind === "answer"), below[kind]);
  }
  byId("to-player").href = `${game}.html${location.hash}`;
  byId("print").addEventListener("click", () => print());
  document.body.classList.add("opened");
}

openOwnLink().then((opened) => opened && show(opened));
