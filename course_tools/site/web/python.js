// Manages the page's Python worker. It starts when first needed, and restarts if it was stopped.

import { make } from "./dom.js";

const PATIENCE = 30_000; // for an answer, once the visitor's code has run. Python stops most loops long before.
const PATIENCE_LOADING = 120_000; // milliseconds to wait for any message while Python loads
const ADDRESS = new URL("python/worker.js", document.currentScript.src);

export const fromDisk = location.protocol === "file:";
export class Stopped extends Error {}

// "loading" as bytes arrive; "ready"; and "lost" when a running Python has gone, with its variables.
export const events = new EventTarget();
const announce = (name) => events.dispatchEvent(new Event(name));

let running = null;

function launch() {
  const worker = new Worker(ADDRESS, { type: "module" });
  const one = { bytes: 0, ready: false, waiting: [] };
  let timer;
  one.watch = () => {
    clearTimeout(timer);
    if (one.ready && !one.waiting.length) return;
    if (one.hasTheirCode) timer = setTimeout(stop, PATIENCE);
    else timer = setTimeout(one.end, PATIENCE_LOADING, new Error("it took too long to load"));
  };
  one.post = (kind, text) =>
    new Promise((resolve, reject) => {
      if (one.waiting.push({ resolve, reject }) === 1) one.watch();
      worker.postMessage([kind, text]);
    });
  one.started = new Promise((resolve, reject) => {
    one.end = (error) => {
      worker.terminate();
      worker.onmessage = worker.onerror = running = null;
      clearTimeout(timer);
      for (const asker of [{ reject }, ...one.waiting]) asker.reject(error);
      if (one.ready) announce("lost");
    };
    worker.onerror = (event) => one.end(new Error(event.message || "its script could not be loaded"));
    worker.onmessage = ({ data }) => {
      if ("failed" in data) return one.end(new Error(data.failed));
      if ("reply" in data) one.waiting.shift().resolve(data.reply);
      if ("error" in data) one.waiting.shift().reject(new Error(data.error));
      if ("bytes" in data) (one.bytes += data.bytes), announce("loading");
      if ("ready" in data) (one.ready = true), announce("ready"), resolve(one);
      one.watch();
    };
  });
  one.watch();
  return one;
}

export const start = async () => (running ??= launch()).started;
export const isReady = () => Boolean(running?.ready);
export const stop = () => running?.end(new Stopped("it was stopped"));

export async function ask(kind, text, theirCode = false) {
  const one = await start();
  if (one !== running) throw new Stopped("it was stopped");
  one.hasTheirCode ||= theirCode;
  return one.post(kind, text);
}

// Shows in `element` how the loading goes, and resolves when it is over.
export async function startShowing(element) {
  if (isReady()) return;
  const bar = make("progress", { max: PYTHON_BYTES, value: 0, ariaLabel: "Loading Python" });
  const words = make("span", { role: "status" }, "Loading Python…");
  const show = () => {
    if (running.bytes < PYTHON_BYTES) return (bar.value = running.bytes);
    bar.removeAttribute("value");
    words.textContent = "Starting Python…";
  };
  element.replaceChildren(bar, " ", words);
  events.addEventListener("loading", show);
  try {
    await start();
  } finally {
    events.removeEventListener("loading", show);
    element.replaceChildren();
  }
}
