"""Work through a lab in a real kernel, as a learner does, with the leftovers of earlier cells."""

import os
from contextlib import contextmanager

from jupyter_client.manager import KernelManager

from course_lib.lessons import lesson
from course_lib.practice import catalogue
from course_tools.authoring.sockets import own_sockets


class LiveLab:
    def __init__(self, client):
        self.client = client

    def run(self, code):
        """Run a cell, which must not fail, and return the last text that it shows."""
        shown, self.pictures = [""], 0

        def keep(message):
            if message["msg_type"] == "execute_result":
                shown.append(message["content"]["data"]["text/plain"])
            self.pictures += "image/png" in message["content"].get("data", {})

        reply = self.client.execute_interactive(code, output_hook=keep, timeout=300)["content"]
        assert reply["status"] == "ok", f"{reply['ename']}: {reply['evalue']}\n{code}"
        return shown[-1]

    def reach(self, id):
        """Clear every variable, and run the lab's cells and solutions down to this step."""
        self.step = catalogue.find("exercises", id)
        self.run("%reset -f")
        for part in lesson(self.step.lesson).parts():
            if part.kind == "exercise" and part.text == id:
                return self
            if code := catalogue.solved_code(part):
                self.run(code)

    def answer(self, code, id=""):
        """The feedback on a cell that holds this code, and ends with the step's check."""
        step = catalogue.find("exercises", id) if id else self.step
        return self.run(f"{code}\n\n{step.check_call}")


@contextmanager
def live_lab(folder):
    with own_sockets() as sockets:
        manager = KernelManager(config=sockets)
        environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
        manager.start_kernel(
            cwd=folder, env=environment, extra_arguments=["--HistoryManager.enabled=False"]
        )
        client = manager.client()
        client.start_channels()
        try:
            client.wait_for_ready(timeout=120)
            yield LiveLab(client)
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)
