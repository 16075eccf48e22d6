// Python, on a thread of its own. It reports its loading, and then answers each message in turn.

const fail = (error) => postMessage({ failed: String(error?.message ?? error).trim().split("\n").at(-1) });

// Pyodide reports neither the progress of its downloads nor all of their failures.
const plainFetch = fetch;
self.fetch = async (address, options) => {
  const name = String(address).split("/").at(-1);
  const lost = (why) => new Promise(() => fail(`${name} could not be fetched (${why})`)); // the page ends this worker
  const response = await plainFetch(address, options).catch(() => lost("no connection"));
  if (!response.ok) return lost(`error ${response.status}`);
  const counter = new WritableStream({ write: (piece) => postMessage({ bytes: piece.length }) });
  response.clone().body.pipeTo(counter).catch(() => lost("the connection broke"));
  return response;
};

async function start() {
  if (!self.WebAssembly) throw new Error("this browser has WebAssembly turned off");
  const archives = ["packages.zip", "course.zip"].map(async (name) => (await fetch(name)).arrayBuffer());
  const { loadPyodide } = await import("./pyodide.mjs");
  const python = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
  python.setStdin({ error: true });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) python.unpackArchive(await archive, "zip", { extractDir });
  const answer = python.pyimport("browser_api").answer;
  onmessage = ({ data: [kind, text] }) => {
    try {
      postMessage({ reply: answer(kind, text) });
    } catch (error) {
      if (error.type) postMessage({ error: error.message.trim().split("\n").at(-1) });
      else fail(error); // Python itself has crashed
    }
  };
  postMessage({ ready: true });
}

start().catch(fail);
