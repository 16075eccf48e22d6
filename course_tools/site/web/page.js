// What every page of the site runs.

import { all, download, make } from "./dom.js";
import * as exercises from "./exercises.js";
import * as explorers from "./explorers.js";
import { fromDisk } from "./python.js";
import * as quizzes from "./quizzes.js";
import { asFile, isDone } from "./work.js";

explorers.enliven(exercises.prepare);
exercises.enliven();
quizzes.enliven();

for (const card of all("[data-exercises]")) {
  const ids = card.dataset.exercises.split(" ");
  const done = ids.filter(isDone).length;
  if (done) card.firstElementChild.append(make("em", {}, `${done} of ${ids.length} exercises done`));
}

for (const save of all(".save-work")) save.onclick = () => download("site-work.json", asFile());

if (fromDisk && document.querySelector(".live-explorer, .live-cell")) {
  const code = (text) => make("code", {}, text);
  const words = [
    "This page was opened from disk, where a browser will not start Python. You can read it all. ",
    "To use its explorers and exercises, run ", code("make serve"), " in the course's folder, or ",
    code("python -m http.server --bind 127.0.0.1"), " in the site's, and open the address that it prints.",
  ];
  document.querySelector("article h1").after(make("p", { className: "from-disk" }, ...words));
}

// From disk, a browser would show a notebook as text, and not save it.
for (const link of fromDisk ? all("a.notebook") : []) {
  link.onclick = (event) => {
    event.preventDefault();
    const script = make("script", { src: link.href.replace(/ipynb$/, "js") });
    script.onload = () => download(link.href.split("/").at(-1), Uint8Array.from(atob(script.notebook), (c) => c.charCodeAt(0)));
    document.head.append(script);
  };
}
