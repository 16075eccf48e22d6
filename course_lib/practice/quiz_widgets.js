// Draws a quiz, and sends each answer to Python, which judges it. See quiz_widgets.py.

const PATIENCE = 2500; // milliseconds without a reply, after which the learner is told why
const WAITING = "Waiting for Python. If the kernel has restarted, run this cell again.";

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function optionRow(letter, page, send) {
  const text = make("span", { innerHTML: page, id: `quiz-${Math.random()}` });
  const button = make("button", { value: letter, onclick: () => send(letter) }, letter);
  button.setAttribute("aria-describedby", text.id);
  return make("div", { className: "quiz-row quiz-option" }, button, text);
}

function numberRow(send) {
  const entry = make("input", { autocomplete: "off", spellcheck: false });
  entry.onchange = () => entry.value && send(entry.value);
  entry.onkeydown = (event) => {
    event.stopPropagation(); // or the notebook would take letters and digits as its shortcuts
    if (event.key === "Enter") send(entry.value);
  };
  const check = make("button", { onclick: () => send(entry.value) }, "Check");
  return make("div", { className: "quiz-row" }, make("label", {}, "Answer ", entry), check);
}

// One question: its element, and a function that shows a state in it without moving the focus.
function question({ prompt, options }, send) {
  const optionRows = Object.entries(options).map(([letter, page]) => optionRow(letter, page, send));
  const rows = optionRows.length ? optionRows : [numberRow(send)];
  const entry = rows[0].querySelector("input");
  const reply = make("div");
  const afresh = make("button", { className: "quiz-afresh" }, "Try afresh");
  afresh.onclick = () => {
    send(null);
    if (entry) entry.value = "";
    rows[0].querySelector("input, button").focus();
  };
  let shown = null;

  function show(state) {
    if (state.reply === shown) return;
    if (entry && shown === null) entry.value = state.answer;
    reply.innerHTML = shown = state.reply;
    afresh.hidden = !state.answer;
    for (const { firstChild: button } of optionRows) {
      if (!state.answer) Object.assign(button, { className: "", textContent: button.value });
      if (button.value !== state.answer) continue;
      button.className = `quiz-${state.status}`;
      button.textContent = `${button.value} ${state.status === "correct" ? "✓" : "✗"}`;
    }
  }

  const wording = make("div", { innerHTML: prompt });
  return { element: make("div", { className: "quiz-question" }, wording, ...rows, reply, afresh), show };
}

function render({ model, el }) {
  const waiting = make("p", { className: "quiz-waiting", role: "alert" }, WAITING);
  let timer;

  function send(place, answer) {
    clearTimeout(timer);
    timer = setTimeout(() => questions[place].element.append(waiting), PATIENCE);
    try {
      model.send({ place, answer });
    } catch {
      // The kernel has gone, and the timer will say so.
    }
  }

  const questions = model.get("wordings").map((one, place) => question(one, (answer) => send(place, answer)));
  const update = () => model.get("states").forEach((state, place) => questions[place].show(state));
  model.on("change:states", update);
  model.on("msg:custom", () => {
    clearTimeout(timer);
    waiting.remove();
  });
  el.classList.add("quiz");
  el.append(...questions.map((one) => one.element), make("div", { innerHTML: model.get("note") }));
  update();
  return () => clearTimeout(timer);
}

export default { render };
