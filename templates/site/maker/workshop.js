// The page's side of the worker. Only the newest job matters.

/** A job that has run this long is not waited for once there is a newer one. */
const PATIENCE = 150;

export class Workshop {
  #worker = null;
  #busy = false;
  #waiting = null;
  #wanted = false;
  #timer;

  /** `done` gets `{fragment}` or `{problem}`. */
  constructor(address, hashes, alphabet, done) {
    Object.assign(this, { address, hashes, alphabet, done });
    this.#start();
  }

  /** Null takes back the last job. */
  order(job) {
    [this.#waiting, this.#wanted] = [job, false];
    if (!this.#busy) return this.#next();
    this.#timer ??= setTimeout(() => {
      this.#stop();
      this.#next();
    }, PATIENCE);
  }

  #start() {
    const worker = (this.#worker = new Worker(this.address, { type: "module" }));
    worker.postMessage({ hashes: this.hashes, alphabet: this.alphabet });
    worker.onmessage = ({ data }) => this.#finish(data);
    worker.onerror = () => {
      this.#stop();
      this.#finish({ problem: "not_loaded" });
    };
  }

  #stop() {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = null;
  }

  #finish(result) {
    if (this.#wanted) this.done(result);
    this.#next();
  }

  #next() {
    clearTimeout(this.#timer);
    const job = this.#waiting;
    [this.#timer, this.#waiting] = [null, null];
    this.#busy = this.#wanted = Boolean(job);
    if (!job) return;
    if (!this.#worker) this.#start();
    this.#worker.postMessage(job);
  }
}
