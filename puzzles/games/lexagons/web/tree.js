// A level's routes as hexagons, growing from left to right with one row for each end.
import { classes, svg } from "../../assets/dom.js";

const [RADIUS, COLUMN, ROW, LETTER] = [18, 50, 35, 10];
const HEXAGON = [0, 1, 2, 3, 4, 5].map((corner) =>
  [Math.cos, Math.sin].map((along) => (RADIUS * along((corner * Math.PI) / 3)).toFixed(1))).join(" ");

function captionOf({ kind, entry, letters }) {
  if (entry) return `${entry.display} +${entry.points}`;
  return { trick: "✕", merge: `= ${letters}…` }[kind] ?? "";
}

export function drawTree(tree) {
  const [branches, hexagons] = [[], []];
  const extra = Math.max(0, tree.chunk.length - 3) * 4;
  let [rows, width] = [0, 0];

  function place(node, depth) {
    const x = RADIUS + 4 + extra + depth * COLUMN + (depth ? extra : 0);
    const ys = node.children.map((child) => place(child, depth + 1));
    const y = ys.length ? (ys[0] + ys.at(-1)) / 2 : ROW * (rows++ + 0.5) + 8;
    const to = x + COLUMN + (depth ? 0 : extra);
    node.children.forEach(({ taken, kind }, at) => branches.push(svg("path", {
      class: classes({ taken, [kind]: true }),
      d: `M${x} ${y}H${to - COLUMN / 2}V${ys[at]}H${to}`,
    })));
    const caption = captionOf(node);
    width = Math.max(width, x + RADIUS + 10 + caption.length * LETTER);
    hexagons.push(svg(
      "g", { class: classes({ taken: node.taken, [depth ? node.kind : "start"]: true }), transform: `translate(${x} ${y})` },
      svg("polygon", { points: HEXAGON, transform: !depth && `scale(${1 + extra / RADIUS})` }),
      svg("text", {}, node.chunk),
      caption && svg("text", { class: "caption", x: RADIUS + 5 }, caption),
    ));
    return y;
  }

  place(tree, 0);
  // Branches share their stems, and the later drawn shows.
  const weight = ({ classList }) => 2 * classList.contains("taken") - classList.contains("trick");
  branches.sort((a, b) => weight(a) - weight(b));
  const height = rows * ROW + 16;
  const drawing = svg("svg", { class: "tree", viewBox: `0 0 ${width} ${height}` }, branches, hexagons);
  drawing.style.setProperty("--width", `${width}px`);
  return drawing;
}
