"""The parts of the classroom trial: an installation, throwaway accounts, a hub, and a learner."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
import requests
import websocket

ROOT = Path(__file__).parents[1]
TIMEOUT_SECONDS = 400  # seconds that any one step may take


def run(*command: str | Path, **options: Any) -> None:
    subprocess.run(
        command, check=True, timeout=TIMEOUT_SECONDS, stdout=subprocess.DEVNULL, **options
    )


def wait_for(ready: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not ready():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}.")
        time.sleep(1)


def set_up(scratch: Path) -> None:
    """The recipe's installation, from a copy of this checkout, where any account can read it."""
    scratch.chmod(0o755)
    for folder in ("course_lib", "course_tools", "etc", "notebooks", "scripts"):
        shutil.copytree(ROOT / folder, scratch / "source" / folder)
    for file in ("pyproject.toml", "README.md", "LICENSE", "constraints.txt"):
        shutil.copy(ROOT / file, scratch / "source")
    (scratch / "hub").mkdir(mode=0o700)
    shutil.copy(ROOT / "classroom" / "jupyterhub_config.py", scratch / "hub")
    run(sys.executable, "-m", "uv", "venv", "-q", "--python", "/usr/bin/python3", scratch / "env")
    install(scratch)
    run("npm", "install", "--global", "--prefix", scratch / "env", "configurable-http-proxy@5")


def install(scratch: Path) -> None:
    """Install the course from its copy in `scratch`, or update it."""
    options = ["--quiet", "--compile-bytecode", "--link-mode=copy", "--constraint=constraints.txt"]
    options += [f"--python={scratch}/env/bin/python", "--reinstall-package=regression-course"]
    command = [sys.executable, "-m", "uv", "pip", "install", *options, ".[classroom]"]
    run(*command, cwd=scratch / "source")


def processes(account: str) -> list[psutil.Process]:
    """The processes that this trial has started under an account."""
    return [one for one in psutil.Process().children(recursive=True) if one.username() == account]


def _kill(running: list[psutil.Process]) -> None:
    for process in running:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(running, timeout=10)


@contextmanager
def accounts(count: int, homes: Path) -> Iterator[dict[str, str]]:
    """New system accounts, as {name: password}, that are removed again whatever happens."""
    homes.mkdir(exist_ok=True)
    tag = secrets.token_hex(3)
    passwords = {f"trial{tag}n{i}": secrets.token_urlsafe(24) for i in range(count)}
    with ExitStack() as cleanup:
        for name, password in passwords.items():
            # A home that others may read, so that privacy rests on the hub's settings alone.
            run("useradd", "--create-home", "--base-dir", homes, "--key", "HOME_MODE=0755", name)
            cleanup.callback(run, "userdel", name)
            run("chpasswd", input=f"{name}:{password}".encode())
        yield passwords


@contextmanager
def running_hub(scratch: Path) -> Iterator[str]:
    """JupyterHub with the recipe's settings, moved to free ports. Gives its address."""
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3)]
        address, api, proxy = (f"http://127.0.0.1:{one.getsockname()[1]}" for one in held)
    command = ["jupyterhub", f"--JupyterHub.bind_url={address}", f"--JupyterHub.hub_bind_url={api}"]
    command += [f"--ConfigurableHTTPProxy.api_url={proxy}"]
    env = {"PATH": f"{scratch}/env/bin:{os.environ['PATH']}", "LANG": "C.UTF-8"}
    log = scratch / "hub" / "log"
    with log.open("w") as stream:
        hub = psutil.Popen(command, cwd=log.parent, env=env, stdout=stream, stderr=stream)
    try:
        wait_for(lambda: "is now running" in log.read_text() or hub.poll() is not None, "the hub")
        if hub.poll() is not None:
            raise RuntimeError("JupyterHub did not start.")
        yield address
    except Exception:
        print("The end of the hub's log:", log.read_text()[-4000:], sep="\n", file=sys.stderr)
        raise
    finally:
        if hub.poll() is None:
            family = [hub, *hub.children(recursive=True)]
            hub.terminate()
            psutil.wait_procs([hub], timeout=60)
            _kill(family)


class Learner:
    """Someone at a browser: the login form, cookies, JupyterLab's API and a kernel's websocket."""

    def __init__(self, address: str, name: str) -> None:
        self.address, self.name, self.path = address, name, f"/user/{name}/"
        self.browser = requests.Session()
        self.browser.trust_env = False

    def get(self, path: str) -> requests.Response:
        return self.browser.get(self.address + path, timeout=TIMEOUT_SECONDS)

    def log_in(self, password: str) -> int:
        """Fill in the login form. Returns the HTTP status: 302 lets you in, 403 does not."""
        self.get("/hub/login")
        form = {"username": self.name, "password": password, "_xsrf": self._xsrf("/hub/")}
        return self.browser.post(
            f"{self.address}/hub/login", form, allow_redirects=False, timeout=TIMEOUT_SECONDS
        ).status_code

    def open_lab(self, password: str) -> None:
        if self.log_in(password) != 302:
            raise RuntimeError(f"{self.name} could not log in.")
        self.get("/hub/spawn")
        lab = f"{self.path}lab"
        wait_for(lambda: "jupyter-config-data" in self.get(lab).text, f"{self.name}'s JupyterLab")

    def _xsrf(self, path: str) -> str:
        return self.browser.cookies.get("_xsrf", path=path) or ""

    def api(self, method: str, path: str, body: Any = None) -> Any:
        url, headers = (
            f"{self.address}{self.path}api/{path}",
            {"X-XSRFToken": self._xsrf(self.path)},
        )
        reply = self.browser.request(
            method, url, json=body, headers=headers, timeout=TIMEOUT_SECONDS
        )
        reply.raise_for_status()
        return reply.json()

    def read(self, notebook: str) -> dict[str, Any]:
        return self.api("GET", f"contents/{notebook}")["content"]

    def execute(self, cells: list[dict[str, Any]]) -> None:
        """Run code cells in a new kernel, which stays alive, and store their outputs in them."""
        channels = f"{self.address}{self.path}api/kernels/{self.api('POST', 'kernels')['id']}"
        cookies = requests.cookies.get_cookie_header(
            self.browser.cookies, requests.Request("GET", channels).prepare()
        )
        url = f"ws{channels.removeprefix('http')}/channels"
        kernel = websocket.create_connection(
            url, timeout=TIMEOUT_SECONDS, cookie=cookies, http_no_proxy=["127.0.0.1"]
        )
        with closing(kernel):
            for cell in cells:
                cell["outputs"] = list(_outputs(kernel, cell["source"]))


def _outputs(kernel: websocket.WebSocket, code: str) -> Iterator[dict[str, Any]]:
    id = secrets.token_hex(8)
    header = {"msg_id": id, "msg_type": "execute_request", "session": "trial", "version": "5.3"}
    content = {"code": code, "silent": False, "stop_on_error": False}
    request = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
    kernel.send(json.dumps(request | {"channel": "shell"}))
    while True:
        received = kernel.recv()
        message = json.loads(received) if isinstance(received, str) else {}
        if message.get("parent_header", {}).get("msg_id") != id:
            continue
        kind, content = message["msg_type"], message["content"]
        if content.get("execution_state") == "idle":
            return
        if kind in ("stream", "display_data", "execute_result", "error"):
            content.pop("transient", None)
            yield {"output_type": kind, **content}
