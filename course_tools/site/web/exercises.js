// Each exercise's cell becomes an editor, whose code runs in the page's Python.

import { all, button, make, show } from "./dom.js";
import { editor } from "./editor.js";
import { refresh } from "./explorers.js";
import * as python from "./python.js";
import { follow, isDone, keepCode, note, practise, read, write } from "./work.js";

const STOPPED = "Your code was still running, so it was stopped. Look for a loop that never ends.";
const cells = all(".live-cell");
let prepared = null;
python.events.addEventListener("lost", () => (prepared = null));

// Give a new Python the functions that the visitor has written on this page, and run before.
export function prepare() {
  const again = async () => {
    for (const { dataset } of cells) {
      const code = read(`ran:${dataset.id}`);
      if (!code) continue;
      await practise({ code, again: true }).catch((error) => {
        if (error instanceof python.Stopped) write(`ran:${dataset.id}`, null);
        throw error;
      });
    }
  };
  return (prepared ??= again());
}

// Where the tutor suggests `hint(...)` or `solution(...)`, a click opens it.
function linkHelp(output, exercise) {
  const folds = all(":scope > details", exercise);
  for (const code of all("code", output)) {
    const call = code.textContent.match(/^(hint|solution)\("\w+"\)$/)?.[1];
    if (!call) continue;
    const open = () => {
      const hints = folds.slice(0, -1);
      const fold = call === "hint" ? (hints.find((hint) => !hint.open) ?? hints.at(-1)) : folds.at(-1);
      fold.open = true;
      fold.firstElementChild.focus();
    };
    code.replaceWith(button(code.textContent, open, "help"));
  }
}

function enlivenCell(cell) {
  const { id } = cell.dataset;
  const exercise = cell.closest(".exercise");
  const stub = cell.querySelector("pre").textContent.trimEnd();
  const saved = () => read(`code:${id}`) ?? stub;
  const text = editor({
    code: saved(),
    label: `Your code. ${exercise.firstElementChild.textContent}`,
    onRun: run,
    onChange: () => keepCode(id, text.code === stub ? null : text.code),
  });
  const go = button("Run", () => (cell.dataset.state === "running" ? python.stop() : run()), "run");
  const afresh = button("Start again", () => {
    text.code = stub;
    write(`ran:${id}`, null);
    output.textContent = "To get your code back, click in it and press Ctrl + Z, or ⌘ + Z on a Mac.";
  });
  const keys = make("span", { className: "keys" }, "Shift + Enter runs. Esc, then Tab, leaves the editor.");
  const status = make("p", { className: "python-status" });
  const output = make("div", { className: "cell-output" });
  const markDone = () => exercise.classList.toggle("done", isDone(id));

  async function run() {
    if (["loading", "running"].includes(cell.dataset.state)) return;
    cell.dataset.state = "loading";
    try {
      await python.startShowing(status);
      [cell.dataset.state, go.textContent] = ["running", "Stop"];
      write(`ran:${id}`, null);
      await prepare();
      const { code } = text;
      const reply = await practise({ code });
      write(`ran:${id}`, reply.finished ? code : null);
      show(output, reply.page);
      linkHelp(output, exercise);
      cell.dataset.state = reply.status || "ran";
      markDone();
      refresh();
    } catch (error) {
      const words = error instanceof python.Stopped ? STOPPED : `Python could not run: ${error.message}. Press Run to try again.`;
      output.replaceChildren(make("p", { role: "alert", className: "trouble" }, words));
      cell.dataset.state = "failed";
    }
    go.textContent = "Run";
  }

  cell.replaceChildren(text.element, make("div", { className: "cell-buttons" }, go, afresh, keys), status, output);
  text.element.addEventListener("focusin", () => python.startShowing(status).catch(() => {}), { once: true }); // Run says why
  const folds = all(":scope > details", exercise);
  for (const fold of folds) {
    const what = fold === folds.at(-1) ? "solution" : "hint";
    fold.addEventListener("toggle", () => note(id, "", what), { once: true });
  }
  follow(`code:${id}`, () => (text.code = saved()));
  markDone();
}

export const enliven = () => python.fromDisk || cells.forEach(enlivenCell);
