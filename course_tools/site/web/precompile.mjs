// Compiles the modules that a page imports, inside their archives, so that no visitor has to.
// Bytecode suits one version of Python, so the page's own does it: node precompile.mjs PYODIDE FOLDER

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodide, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodide, "pyodide.mjs")));
const python = await loadPyodide();
python.mountNodeFS("/archives", folder);
python.runPython(`
import importlib.util, py_compile, site, sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

packages = site.getsitepackages()[0]
library = next(path for path in sys.path if path.endswith(".zip"))
homes = {"python_stdlib.zip": library, "packages.zip": packages, "course.zip": packages}
for name in ["packages.zip", "course.zip"]:
    ZipFile(f"/archives/{name}").extractall(packages)

import contourpy, mistune.plugins.math, mistune.plugins.table, numpy.random, browser_api
import course_lib.explorers.web.page, course_lib.practice
dir(course_lib)
for name in course_lib.explorers.NAMES:  # so one that the page cannot import also fails the build
    getattr(course_lib.explorers, name)
used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}

for name, home in homes.items():
    with ZipFile(f"/archives/{name}") as archive:
        files = {path: archive.read(path) for path in archive.namelist()}
    for path in [path for path in files if path.endswith(".py") and f"{home}/{path}" in used]:
        ours = name == "course.zip"  # its source stays, as the tutor reads some of it
        Path("/tmp/source.py").write_bytes(files[path] if ours else files.pop(path))
        mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile("/tmp/source.py", "/tmp/code", f"{home}/{path}", True, invalidation_mode=mode)
        files[importlib.util.cache_from_source(path) if ours else f"{path}c"] = Path("/tmp/code").read_bytes()
    with ZipFile(f"/archives/{name}", "w", ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
`);
