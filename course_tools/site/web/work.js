// The visitor's work, kept in this browser. docs/maintainer/site.md lists the keys.

import { make } from "./dom.js";
import { ask, events, start } from "./python.js";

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

let turn = Promise.resolve();

// Send a message about practice, with the record and the answers that are not yet in it.
export function practise(message = {}) {
  const exchange = async () => {
    await start(); // first, so that what is read next is fresh
    const answers = read("uncounted") ?? [];
    const text = JSON.stringify({ progress: read("progress"), answers, ...message });
    const reply = JSON.parse(await ask("practice", text, "code" in message));
    if (answers.length) write("uncounted", (read("uncounted") ?? []).slice(answers.length));
    if (reply.progress) write("progress", reply.progress);
    return reply;
  };
  return (turn = turn.then(exchange, exchange));
}

// An answer is noted at once, so that it is not lost if the page is left before Python is ready.
export const note = (id, answer) => write("uncounted", [...(read("uncounted") ?? []), [id, answer]]);
const count = async () => read("uncounted")?.length && practise();
events.addEventListener("ready", () => count().catch(console.warn));

export function record() {
  try {
    return JSON.parse(read("progress")) ?? { version: 2 };
  } catch {
    return { version: 2 };
  }
}

// Everything, as the file that `regression-course bring` reads.
export async function asFile() {
  await count().catch(console.warn); // without Python, all but the last answers to questions
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${PREFIX}code:`));
  const ids = keys.map((key) => key.split(":").at(-1));
  const code = Object.fromEntries(ids.map((id) => [id, read(`code:${id}`)]));
  return JSON.stringify({ site_work: 1, code, progress: record() }, null, 1);
}
