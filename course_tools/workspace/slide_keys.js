// On a slide, let Shift+Enter, Esc and the up and down arrows leave a quiz's answer box.
// The box hides every key from JupyterLab, so they would otherwise do nothing.
document.addEventListener(
  "keydown",
  (event) => {
    if (!event.target.matches?.(".jp-Deck .quiz-question input")) return;
    const moves = event.key === "ArrowUp" || event.key === "ArrowDown";
    const leaves = event.key === "Escape" || (event.key === "Enter" && event.shiftKey);
    if (!moves && !leaves) return;
    event.preventDefault();
    event.stopPropagation();
    const cell = event.target.closest(".jp-Cell");
    cell.focus(); // leaving the box sends its answer
    if (moves) cell.dispatchEvent(new KeyboardEvent("keydown", event));
  },
  true,
);
