// Requests to the desk. Each gives what the server answered, or throws a Refusal.

export class Refusal extends Error {
  /** `final` says that the desk heard the request, and would refuse it again. */
  constructor(message, { changed = false, stale = false, final = false } = {}) {
    super(message);
    Object.assign(this, { changed, stale, final });
  }
}

const token = document.querySelector("meta[name=csrf]");

async function ask(url, options) {
  let response;
  try {
    response = await fetch(url, { ...options, headers: { "X-Desk": "1", "X-CSRF-Token": token.content } });
  } catch {
    throw new Refusal("The desk cannot be reached. What you typed is still here: try again.");
  }
  if (response.ok) return response;
  const told = await response.json().catch(() => ({}));
  const message = told.error ?? `The desk failed with status ${response.status}. Try again.`;
  throw new Refusal(message, { changed: told.changed, stale: told.stale, final: response.status < 500 && !told.stale });
}

/** Only a form with a chosen file is sent in parts. */
function posting(fields) {
  const pairs = [...(fields instanceof FormData ? fields : new URLSearchParams(fields))];
  const hasFile = pairs.some(([, value]) => value.name);
  return { method: "POST", body: hasFile ? fields : new URLSearchParams(pairs.filter(([, value]) => !(value instanceof File))) };
}

export const send = async (url, fields) => (await ask(url, posting(fields))).json();

/** A piece of a page, which the server's templates have escaped. */
export async function fragment(url, fields) {
  const holder = document.createElement("template");
  holder.innerHTML = await (await ask(url, fields && posting(fields))).text();
  return holder.content;
}
