// Puts a live explorer in a web page. Serve canvas.js beside this file, and link canvas.css.

import canvas from "./canvas.js";

// `scene` is a text from `capture.scenes`. `send(text)` promises what `page.answer` returns for it.
// Resolves once the explorer has been added to `element`, and rejects if Python cannot make it.
export async function mount(element, scene, send) {
  const key = Math.random().toString(36).slice(2);
  const ask = async (message) => JSON.parse(await send(JSON.stringify({ key, ...message })));
  const state = { waiting: "Waiting for Python.", ...(await ask({ scene })) };
  const listeners = {};
  async function tell(message) {
    for (const [name, value] of Object.entries(await ask(message))) {
      state[name] = value;
      listeners[`change:${name}`]();
    }
  }
  const model = {
    get: (name) => state[name],
    on: (event, listener) => (listeners[event] = listener),
    send: (message) => tell(message).catch(console.warn), // the explorer says that it is waiting
  };
  const stop = canvas.render({ model, el: element });
  const root = element.lastElementChild;
  return {
    refresh: () => tell({}), // call it when the visitor's code has run
    remove: () => (stop(), root.remove()),
  };
}
