// The page that carries streaks between devices, in every language and game at once.
import { byId } from "./dom.js";
import { fitFrame } from "./frame.js";
import { page, root, t } from "./page.js";
import { OUTCOMES } from "./streaks.js";
import { decode, encode, gains } from "./transfer.js";

const PREFIX = `puzzles:${root.pathname}:`;
const keyOf = ({ language, game }) => `${PREFIX}${language}:${game}:history`;
const resultsIn = (history) => Object.values(history).filter((outcome) => OUTCOMES.includes(outcome)).length;

function historyAt(key) {
  try {
    const history = JSON.parse(localStorage.getItem(key));
    return history?.constructor === Object ? history : {};
  } catch {
    return {};
  }
}

function ownRecords() {
  try {
    return Object.keys(localStorage).sort().flatMap((key) => {
      const [language, game] = key.slice(PREFIX.length).split(":");
      return key === keyOf({ language, game }) ? [{ language, game, history: historyAt(key) }] : [];
    });
  } catch {
    return [];
  }
}

function showLink() {
  const code = encode(ownRecords());
  byId("link").value = code ? `${page.url ?? location.origin + location.pathname}#${code}` : "";
  byId("giving").hidden = !code;
  byId("nothing").hidden = Boolean(code);
}

/** A whole link or its code alone, as a mail program may have wrapped or escaped it. */
const pasted = () => decode(byId("code").value.split("#").at(-1).replace(/\s/g, "").replace(/%7e/gi, "~"));

function look() {
  const records = pasted();
  const count = records?.reduce((sum, { history }) => sum + resultsIn(history), 0);
  byId("add").disabled = !records;
  byId("verdict").textContent = records ? t("move_holds", { count }) : byId("code").value.trim() && t("move_damaged");
}

function add() {
  let count = 0;
  try {
    for (const record of pasted()) {
      const ours = historyAt(keyOf(record));
      const gained = gains(ours, record.history);
      localStorage.setItem(keyOf(record), JSON.stringify({ ...ours, ...gained }));
      count += resultsIn(gained);
    }
    byId("verdict").textContent = t("move_added", { count });
    byId("add").disabled = true;
    byId("back").focus();
    navigator.storage?.persist?.().catch(() => {});
  } catch {
    byId("verdict").textContent = t("unsaved");
  }
  showLink();
}

async function copy() {
  byId("link").select();
  const done = await navigator.clipboard?.writeText(byId("link").value).then(() => true, () => false);
  byId("copied").textContent = t(done || document.execCommand("copy") ? "copied" : "copy_by_hand");
}

/** Nothing is added unasked, since the link may be someone else's. */
function takeFromAddress() {
  if (!location.hash) return;
  byId("code").value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  byId("taking").parentElement.prepend(byId("taking"));
  look();
}

fitFrame();
showLink();
takeFromAddress();
addEventListener("hashchange", takeFromAddress);
byId("code").addEventListener("input", look);
byId("add").addEventListener("click", add);
byId("copy").addEventListener("click", copy);
// In a frame the way back is to the puzzle, and not to the site.
if (parent !== window) byId("back").addEventListener("click", (event) => (event.preventDefault(), history.back()));
