// Typed text outlives a reload that the desk itself brings about.

/** The thing that an address is about, whichever revision of it and whatever changes are being tried. */
export function subjectOf(address) {
  const { pathname, searchParams } = new URL(address, location);
  for (const name of ["revision", "change"]) searchParams.delete(name);
  return `${pathname}?${searchParams}`;
}

const KEY = `typed ${subjectOf(location)}`;
const fields = () => [...document.querySelectorAll("[data-keep]")];
const nameOf = (field) => `${field.form?.getAttribute("action")} ${field.type} ${field.name}`;

/** What has been typed and not yet sent, by form and field. */
export function typed(sent = null) {
  const wasSent = (field) => sent && (field.form === sent || "withEveryForm" in field.dataset);
  const changed = fields().filter((field) => field.value !== (field.defaultValue ?? "") && !wasSent(field));
  return Object.fromEntries(changed.map((field) => [nameOf(field), field.value]));
}

export function retype(values) {
  for (const field of fields()) field.value = values[nameOf(field)] ?? field.value;
}

export function keepForNextLoad(sent = null) {
  sessionStorage.setItem(KEY, JSON.stringify(typed(sent)));
}

retype(JSON.parse(sessionStorage.getItem(KEY) ?? "{}"));
sessionStorage.removeItem(KEY);
