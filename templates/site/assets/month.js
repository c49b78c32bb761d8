// A month of the archive. Its neighbours are looked up here, so that a past month's page never changes.
import { markLinks } from "./badges.js";
import { linkLanguages, read } from "./bucket.js";
import { byId, set } from "./dom.js";
import { page } from "./page.js";

markLinks();
addEventListener("pageshow", markLinks);
linkLanguages(byId("languages"));

const months = Object.keys((await read(`v1/${page.language}/months.json`))?.months ?? {});
const neighbours = {
  previous: months.filter((month) => month < page.month).pop(),
  next: months.find((month) => month > page.month),
};
for (const [id, month] of Object.entries(neighbours)) {
  if (month) set(byId(id), { href: `../${month}/index.html`, hidden: false });
}
