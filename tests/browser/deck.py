"""An instructor at the slides, with the keys and clicks that the docs give."""

from tests.browser.lab import PANEL

ON_SLIDE = ".jp-deck-mod-onscreen"

# What is wrong with the slide on the screen, to someone at the back of the room.
FAULTS = """() => {
    const cells = [...document.querySelectorAll(".jp-deck-mod-onscreen")], faults = new Set();
    const all = (selector) => cells.flatMap((cell) => [...cell.querySelectorAll(selector)]);
    const box = (element) => element.getBoundingClientRect();
    const top = box(cells[0]).top, bottom = box(cells.at(-1)).bottom;
    if (top < -1 || bottom > innerHeight + 1) faults.add(`runs from ${top} to ${bottom}`);
    for (const part of all(".cm-scroller, .jp-OutputArea-output, .jp-MarkdownOutput"))
        if (part.scrollWidth > part.clientWidth + 2) faults.add("is too wide");
    for (const table of all("table"))
        if (box(table).right > innerWidth) faults.add("has a table cut off");
    for (const words of all("p, li, td, pre, dt, dd, label, .cm-line, .quiz-row")) {
        const size = parseFloat(getComputedStyle(words).fontSize);
        const read = words.offsetHeight && !words.closest("[data-jpf-cell-tags*=slide-aside]");
        if (read && size < 20) faults.add(`has letters of ${size} pixels in ${words.tagName}`);
    }
    for (const figure of all(".jp-OutputArea img, .ex-panel"))
        if (box(figure).height < 240) faults.add(`has a figure ${box(figure).height} high`);
    for (const control of all(".explorer button, .explorer input, .quiz-question button")) {
        const { x, y, width, height } = box(control);
        const hit = document.elementFromPoint(x + width / 2, y + height / 2);
        if (width && !control.contains(hit)) faults.add(`covers ${control.outerHTML}`);
    }
    const arrows = box(document.querySelector(".jp-Deck-Remote-directions"));
    for (const control of all(".explorer button, .explorer input, .quiz-question button")) {
        const { right, bottom, width } = box(control);
        if (width && right > arrows.left && bottom > arrows.top)
            faults.add(`has ${control.outerHTML} at ${right}, ${bottom}, under the deck's arrows`);
    }
    const start = cells.map((cell) => cell.innerText).join(" ").replace(/\\s+/g, " ").slice(0, 70);
    return [...faults].map((fault) => `${start}: ${fault}`);
}"""


# The faults of the slides that start at these cells. One call saves many trips to the browser.
FAULTS_OF_SLIDES = f"""async (starts) => {{
    const notebook = {PANEL}.content, faults = [];
    const pause = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 20)));
    const shown = () => notebook.widgets.filter((cell) => cell.hasClass("{ON_SLIDE[1:]}"));
    const isDrawn = (cell) => cell.node.isConnected && !cell.isPlaceholder()
        && !cell.node.textContent.includes("Loading widget")
        && !cell.node.querySelector(".jp-MarkdownOutput")?.textContent.includes("$$")
        && !cell.node.querySelector(".explorer[aria-busy=true]");
    const isReady = () => shown().includes(notebook.activeCell) && shown().every(isDrawn);
    for (const start of starts) {{
        notebook.activeCellIndex = start;
        let waits = 0;
        do await pause(); while (!isReady() && ++waits < 500);
        if (!isReady()) throw new Error(`The slide at cell ${{start}} was never drawn.`);
        faults.push(({FAULTS})());
    }}
    return faults;
}}"""


class Deck:
    """The open notebook, presented."""

    def __init__(self, tab):
        self.tab, self.page = tab, tab.page

    def __enter__(self):
        self.page.locator(".jp-NotebookPanel:visible [data-command='deck:toggle']").click()
        self.page.wait_for_selector(ON_SLIDE)
        return self

    def __exit__(self, *_):
        self.page.get_by_title("Exit Deck").click()
        self.page.wait_for_selector(ON_SLIDE, state="detached")

    @property
    def place(self):
        return self.page.evaluate(f"{PANEL}.content.activeCellIndex")

    def source(self, place):
        return self.page.evaluate(f"{PANEL}.content.widgets[{place}].model.sharedModel.source")

    def find(self, selector):
        return self.page.locator(f"{ON_SLIDE} {selector}")

    def shows(self, place):
        shown = f"{PANEL}.content.widgets[{place}].hasClass('{ON_SLIDE[1:]}')"
        return self.page.evaluate(shown)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.type(text)

    def move(self, key, by=1):
        """Press a key that moves the cursor, and wait for the cell that it leaves to finish."""
        place = self.place
        self.press(key)
        self.page.wait_for_function(
            f"""() => {{
                const notebook = {PANEL}.content, left = notebook.widgets[{place}];
                return notebook.activeCellIndex === {place + by}
                    && notebook.activeCell.node.contains(document.activeElement)
                    && left.model.executionState !== "running"
                    && !left.node.textContent.includes("Loading widget");
            }}"""
        )

    def go_down_to(self, start):
        """Press ↓ until the cursor is on a cell that starts with this text."""
        while not self.source(self.place).startswith(start):
            self.move("ArrowDown")

    def edit(self):
        self.press("Enter")
        self.page.wait_for_selector(f"{ON_SLIDE} .cm-focused")

    def uncomment_fill(self):
        """In a cell that is being edited, remove the # on the last line, and only that."""
        self.press("Control+End", "Home", "Delete")

    def faults(self):
        self.tab.settle()
        return self.page.evaluate(FAULTS)

    def faults_of_slides(self, starts):
        return self.page.evaluate(FAULTS_OF_SLIDES, starts)
