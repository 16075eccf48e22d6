"""JupyterHub for one class on one Linux machine. docs/classroom.md has the steps."""

import sys
from pathlib import Path

c = get_config()  # type: ignore[name-defined]  # noqa: F821 (JupyterHub supplies it)
HERE = Path(__file__).resolve().parent

# Who gets in: the accounts named in learners.txt, each with its own system password.
c.JupyterHub.authenticator_class = "pam"
c.Authenticator.allowed_users = set((HERE / "learners.txt").read_text("utf-8").split())
c.Authenticator.allow_all = False
c.Authenticator.allow_existing_users = False  # a name taken off the list cannot log in again
c.Authenticator.blocked_users = {"root"}

# Plain HTTP, so loopback only. Learners come in through a proxy that adds HTTPS.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.JupyterHub.db_url = f"sqlite:///{HERE / 'jupyterhub.sqlite'}"
c.JupyterHub.cookie_secret_file = str(HERE / "jupyterhub_cookie_secret")

# This runs as the learner, never as root, whenever their server starts. If the update fails,
# the server starts all the same, so that nobody is locked out of their work.
START = """
umask 077
export JUPYTER_RUNTIME_DIR="$HOME/.jupyter-run"  # short, because a socket's path must be
mkdir -p "$HOME/my-course"
regression-course update "$HOME/my-course" || regression-course copy "$HOME/my-course"
exec jupyterhub-singleuser "$@"
"""
c.JupyterHub.spawner_class = "localprocess"
c.Spawner.cmd = ["/bin/sh", "-c", START, "start"]
c.Spawner.notebook_dir = "~/my-course"
c.Spawner.default_url = "/course"  # the place where the learner left off
c.Spawner.disable_user_config = True
c.Spawner.http_timeout = 300  # seconds; a whole class may log in at once
c.Spawner.environment = {
    "PATH": f"{Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin",
    "OPENBLAS_NUM_THREADS": "1",  # the cores are shared
    "OMP_NUM_THREADS": "1",
}
c.Spawner.args = [
    "--KernelManager.transport=ipc",  # private sockets: any account could listen to a TCP port
    "--MappingKernelManager.cull_idle_timeout=3600",  # frees the memory of closed lessons
    "--LabApp.extension_manager=readonly",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
