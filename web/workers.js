// The pool of workers that do the game's long jobs. Each runs the page's own compiled program, with
// a memory of its own.

const MOST_WORKERS = Math.min(Math.max(navigator.hardwareConcurrency - 1 || 0, 2), 4);
/** A job that is no longer wanted has so many milliseconds to end, before its worker is stopped. */
const GRACE = 250;

export class Workers {
  #program;
  #store;
  #atlas;
  #onChange;
  #workers = new Set();
  /** Every job that the game still wants, by its number, with the oldest first. */
  #jobs = new Map();
  #lastNumber = 0;
  /** The work that has been seen to read files. Only a worker that does some is sent them. */
  #readsFiles = new Set();

  /** `onChange` is called when a job has ended. */
  constructor(program, store, atlas, onChange) {
    this.#program = program;
    this.#store = store;
    this.#atlas = atlas;
    this.#onChange = onChange;
  }

  /** `input` is a view of the game's memory, so it is copied. */
  submit(server, work, input) {
    this.#lastNumber += 1;
    const job = { server, work, input: input.slice(), state: "waiting", steps: 0 };
    this.#jobs.set(this.#lastNumber, job);
    this.#dispatch();
    return this.#lastNumber;
  }

  isDone(number) {
    return this.#jobs.get(number).state === "done";
  }

  stepsDone(number) {
    return this.#jobs.get(number).steps;
  }

  output(number) {
    return this.#jobs.get(number).output;
  }

  forget(number) {
    const job = this.#jobs.get(number);
    this.#jobs.delete(number);
    const worker = [...this.#workers].find((worker) => worker.job === job);
    if (!worker) return;
    setTimeout(() => {
      if (worker.job === job) this.#stop(worker);
    }, GRACE);
  }

  #dispatch() {
    for (const job of this.#jobs.values()) {
      if (job.state !== "waiting") continue;
      const worker = [...this.#workers].find((worker) => !worker.job) ?? this.#hire();
      if (!worker) return;
      this.#give(job, worker);
    }
  }

  #hire() {
    if (this.#workers.size >= MOST_WORKERS) return undefined;
    const thread = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const worker = { thread, job: undefined, sentAt: new Map(), hasAtlas: false };
    thread.onmessage = ({ data }) => this.#hear(worker, data);
    thread.onerror = () => this.#hear(worker, { failed: true });
    thread.postMessage({ program: this.#program });
    this.#workers.add(worker);
    return worker;
  }

  #give(job, worker) {
    const { server, work, input } = job;
    const files = this.#readsFiles.has(work) ? this.#changesFor(worker) : undefined;
    const atlas = this.#atlas.files ? this.#atlasFor(worker) : undefined;
    worker.thread.postMessage({ server, work, input, files, atlas });
    worker.job = job;
    job.state = "running";
    job.steps = 0;
  }

  /** The files that have changed since the worker was last sent any. One that has gone has no value. */
  #changesFor(worker) {
    const changes = new Map();
    for (const path of new Set([...this.#store.files.keys(), ...worker.sentAt.keys()])) {
      const file = this.#store.files.get(path);
      if (file?.at !== worker.sentAt.get(path)) changes.set(path, file);
      worker.sentAt.set(path, file?.at);
    }
    return changes;
  }

  #atlasFor(worker) {
    if (worker.hasAtlas) return undefined;
    worker.hasAtlas = true;
    return this.#atlas.files;
  }

  /** A job that fails is done with no output. The page then does the work itself. */
  #hear(worker, { step, output, needs, failed }) {
    const { job } = worker;
    if (step) {
      if (job) job.steps += 1;
      return;
    }
    worker.job = undefined;
    if (needs === "files") {
      this.#readsFiles.add(job.work);
      job.state = "waiting";
    } else if (needs === "atlas") {
      this.#awaitAtlas(job);
    } else if (job) {
      Object.assign(job, { state: "done", output, input: undefined });
      this.#onChange();
    }
    // Work that was broken off may have left the worker's memory in any state.
    if (needs || failed) this.#stop(worker);
    else this.#dispatch();
  }

  async #awaitAtlas(job) {
    job.state = "held";
    await this.#atlas.fetched(() => [...this.#jobs.values()].includes(job));
    job.state = "waiting";
    this.#dispatch();
  }

  #stop(worker) {
    worker.thread.onmessage = null;
    worker.thread.terminate();
    this.#workers.delete(worker);
    this.#dispatch();
  }
}
