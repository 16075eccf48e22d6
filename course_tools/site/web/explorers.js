// Replaces each still picture with its interactive explorer, when it scrolls into view.

import { all, button, make } from "./dom.js";
import { mount } from "./mount.js";
import { ask, events, fromDisk, startShowing } from "./python.js";

const views = new Map();

// Redraw the explorers that the visitor's functions drive.
export const refresh = () => views.forEach((view) => view.refresh().catch(console.warn));

// `prepare` returns a promise that resolves once the visitor's earlier code has run.
export function enliven(prepare) {
  const watcher = new IntersectionObserver(
    (entries) => entries.forEach((entry) => entry.isIntersecting && wake(entry.target)),
    { rootMargin: "300px" },
  );

  async function wake(element) {
    const status = element.querySelector(".python-status");
    watcher.unobserve(element);
    element.dataset.state = "loading";
    try {
      const [scene] = await Promise.all([fetch(element.dataset.scene), startShowing(status)]);
      if (!scene.ok) throw new Error(`its data could not be fetched (error ${scene.status})`);
      status.replaceChildren(make("progress", { ariaLabel: "Drawing" }), " Drawing…");
      await prepare();
      views.set(element, await mount(element, await scene.text(), (text) => ask("explorer", text)));
      status.replaceChildren();
      element.dataset.state = "live";
    } catch (error) {
      const reason = `This is a still picture, because Python could not run: ${error.message}. `;
      status.replaceChildren(make("span", { role: "status" }, reason), button("Try again", () => wake(element)));
      element.dataset.state = "failed";
    }
  }

  for (const element of all(".live-explorer")) {
    const words = fromDisk ? "This is a still picture, because the page was opened from disk." : "";
    element.prepend(make("p", { className: "python-status" }, words));
    if (!fromDisk) watcher.observe(element);
  }
  events.addEventListener("ready", () => all('.live-explorer[data-state="failed"]').forEach((one) => watcher.observe(one)));
  events.addEventListener("lost", () => {
    for (const [element, view] of views) {
      view.remove();
      element.dataset.state = "still";
      watcher.observe(element);
    }
    views.clear();
  });
}
