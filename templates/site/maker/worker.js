// Makes puzzles away from the page, which stays free to take the next key.
import { Blocklist } from "./blocklist.js";
import { writeLink } from "./link.js";
import { GAMES } from "./puzzles.js";

let blocklist;

// The first message has the blocklist, and each later one a job.
addEventListener("message", ({ data }) => {
  if (data.hashes) {
    blocklist = new Blocklist(data.hashes, data.alphabet);
    return;
  }
  const { plan, problem } = GAMES[data.game].make(data, blocklist);
  postMessage({ problem, fragment: plan && writeLink(plan) });
});
