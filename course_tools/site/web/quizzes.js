// Questions are answered with a click, or with a number, which Python judges.

import { all, button, make, show } from "./dom.js";
import { events, fromDisk, startShowing } from "./python.js";
import { note, practise, read, write } from "./work.js";

function enlivenQuestion(question) {
  const { id } = question.dataset;
  const [options, form] = [all(".option", question), question.querySelector("form")];
  if (form && fromDisk) return; // its answer stays, folded
  const entry = form?.querySelector("input");
  const reply = make("div", { className: "reply" });
  const afresh = button("Try afresh", forget, "afresh");
  const key = question.querySelector(":scope > details");
  const saved = () => read(`answer:${id}`);

  function mark(control, status) {
    control.dataset.status = status;
    afresh.hidden = false;
    key.hidden = true;
  }

  function keep(text, given, status) {
    if (text === saved()?.text) return;
    write(`answer:${id}`, text ? { text, status } : null);
    note(id, given);
  }

  function choose(option, announce) {
    mark(option, option.dataset.gives);
    const page = option.nextElementSibling.innerHTML;
    show(reply, announce ? page : page.replace(' role="alert"', ""));
  }

  async function judge(text, again) {
    try {
      await startShowing(reply);
      const { page, status } = await practise({ question: [id, text], again });
      show(reply, page);
      if (status === "not_attempted") return;
      mark(form, status);
      keep(text, text, status);
    } catch (error) {
      reply.replaceChildren(make("p", { role: "alert", className: "trouble" }, `Python could not run: ${error.message}.`));
    }
  }

  function forget() {
    keep("", "");
    for (const control of form ? [form] : options) delete control.dataset.status;
    form?.reset();
    show(reply, "");
    afresh.hidden = true;
    key.hidden = !form;
    (entry ?? options[0]).focus();
  }

  afresh.hidden = true;
  key.hidden = !form;
  key.before(reply, afresh);
  for (const option of options) {
    option.onclick = () => (choose(option, true), keep(option.dataset.text, option.value, option.dataset.gives));
    if (option.dataset.text === saved()?.text) choose(option, false); // by text, as letters can change
  }
  if (!form) return;
  form.hidden = false;
  form.onsubmit = (event) => (event.preventDefault(), judge(entry.value, false));
  entry.addEventListener("focus", () => startShowing(reply).catch(() => {}), { once: true }); // Check says why
  if (!saved()) return;
  entry.value = saved().text;
  mark(form, saved().status);
  events.addEventListener("ready", () => entry.value === saved()?.text && judge(entry.value, true), { once: true });
}

export const enliven = () => all(".question").forEach(enlivenQuestion);
