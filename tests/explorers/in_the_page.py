"""Run as a program, this answers a page's messages with nothing but NumPy and contourpy."""

import json
import sys

ABSENT = "matplotlib pandas scipy sklearn statsmodels IPython ipywidgets anywidget traitlets PIL"

if __name__ == "__main__":
    sys.modules.update(dict.fromkeys(ABSENT.split()))
    from course_lib.explorers.web.page import answer

    namespace = {}
    for line in sys.stdin:
        if "run" in (message := json.loads(line)):
            exec(message["run"], namespace)
        try:
            print(answer(line, namespace), flush=True)
        except Exception as error:
            print(json.dumps({"error": repr(error)}), flush=True)
