// JupyterLab looks for the cell that an address names before it has opened the notebook, and so
// finds nothing. Ask it again once that notebook is in front.
(() => {
  const { hash, pathname } = location;
  if (!hash.startsWith("#cell-id=")) return;
  const { treePath } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const watch = setInterval(() => {
    const tab = document.querySelector(".lm-DockPanel-tabBar .jp-mod-current");
    if (document.getElementById("jupyterlab-splash") || !tab?.title.includes(treePath)) return;
    clearInterval(watch);
    history.replaceState(null, "", pathname + hash);
    dispatchEvent(new PopStateEvent("popstate"));
    history.replaceState(null, "", pathname);
  }, 200);
})();
