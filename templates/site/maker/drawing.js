// A board as a picture, for the preview and for paper. A cell is 10 units wide.
import { svg } from "../assets/dom.js";
import { t } from "../assets/page.js";

const points = (path) => path.map(([row, column]) => `${column * 10},${row * 10}`).join(" ");

const thread = ({ path }, at) => svg("g", { class: at ? "thread" : "thread key" },
  svg("polyline", { points: points(path) }),
  path.map(([row, column], step) => svg("circle", { class: !step && "first", cx: column * 10, cy: row * 10, r: 3.7 })));

const stripe = ({ path }) => svg("polyline", { class: "stripe", points: points([path[0], path.at(-1)]) });

export function drawBoard({ grid, spangram, words }, withAnswers) {
  const [width, height] = [grid[0].length * 10, grid.length * 10];
  const answers = spangram ? [spangram, ...words].map(thread) : words.map(stripe);
  const label = `${t("board")}: ${grid.map((row) => row.join("")).join(" / ")}`;
  const x = grid[0].map((_, column) => column * 10).join(" ");
  return svg("svg", { class: spangram ? "grid" : "grid dense", viewBox: `-6 -6 ${width + 2} ${height + 2}`, role: "img", "aria-label": label },
    svg("rect", { class: "frame", x: -5.5, y: -5.5, width: width + 1, height: height + 1, rx: 2 }),
    withAnswers && answers,
    grid.map((row, at) => svg("text", { x, y: at * 10 }, row.join(""))));
}
