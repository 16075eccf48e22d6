// The visitor's work, kept in this browser. docs/maintainer/site.md lists the keys.

import { make } from "./dom.js";
import { ask, events, isReady, start } from "./python.js";

const PREFIX = "regression-course:";
const unsaved = new Map(); // what the browser would not keep

export function read(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

export function write(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
    if (document.querySelector(".unsaved")) return;
    const words = "This browser will not keep your work, so it lasts only until you leave the page.";
    document.body.append(make("p", { className: "unsaved", role: "alert" }, words));
  }
}

// Calls `listener` when another tab changes a key.
export const follow = (key, listener) => addEventListener("storage", (event) => event.key === PREFIX + key && listener());

// What the visitor did that Python has yet to put in the record, each as [id, answer, time, what].
function uncounted() {
  const stored = read("uncounted") ?? [];
  if (stored.every((event) => event.length === 4)) return stored;
  // An earlier site stored [id, answer]. Each is given its time once, so that it is counted once.
  const start = Date.now() - stored.length;
  write("uncounted", stored.map((event, i) => (event.length === 4 ? event : [...event, new Date(start + i).toISOString(), "answer"])));
  return read("uncounted");
}

let turn = Promise.resolve();

// Send a message about practice, with the record and the answers that are not yet in it.
export function practise(message = {}) {
  const exchange = async () => {
    await start(); // first, so that what is read next is fresh
    const answers = uncounted();
    const text = JSON.stringify({ progress: read("progress"), answers, ...message });
    const reply = JSON.parse(await ask("practice", text, "code" in message));
    if (answers.length) write("uncounted", (read("uncounted") ?? []).slice(answers.length));
    if (reply.progress) write("progress", reply.progress);
    return reply;
  };
  return (turn = turn.then(exchange, exchange));
}

const count = () => uncounted().length && practise().catch(console.warn);
events.addEventListener("ready", count);

// An answer, "hint" or "solution" is noted at once, so that it is kept even if Python never starts.
export function note(id, answer, what = "answer") {
  write("uncounted", [...uncounted(), [id, answer, new Date().toISOString(), what]]);
  if (isReady()) count();
}

function record() {
  try {
    return JSON.parse(read("progress")) ?? { version: 3 };
  } catch {
    return { version: 3 };
  }
}

// Whether an exercise was ever right, with the numbers that it has today.
export function isDone(id) {
  const item = record().exercises?.[id] ?? {};
  const [today, inVersion2] = FINGERPRINTS[id] ?? [];
  if ((item.earlier ?? item).done && today === inVersion2) return true;
  return Array.isArray(item.tries) && item.tries.some((one) => one.right && one.fingerprint === today);
}

// Keep an exercise's code, or forget it if `code` is null. `bring` uses the time to find the newest answer.
export function keepCode(id, code) {
  if (code === read(`code:${id}`)) return;
  write(`code:${id}`, code);
  write(`edited:${id}`, code === null ? null : new Date().toISOString());
}

function storedKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

// The values of the keys "kind:ID", by ID.
function byId(kind) {
  const keys = [...storedKeys(), ...unsaved.keys()].filter((key) => key.startsWith(`${kind}:`) && read(key) !== null);
  return Object.fromEntries(keys.map((key) => [key.slice(kind.length + 1), read(key)]));
}

// Everything, as the file that `regression-course bring` reads. This needs no Python.
export function asFile() {
  const work = { code: byId("code"), edited: byId("edited"), progress: record(), uncounted: uncounted() };
  return JSON.stringify({ site_work: 2, ...work }, null, 1);
}
