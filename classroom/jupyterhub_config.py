"""JupyterHub for one class on one Linux machine. docs/instructor/jupyterhub.md has the steps."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

c = get_config()  # type: ignore[name-defined]  # noqa: F821 (JupyterHub supplies it)
HERE = Path(__file__).resolve().parent
DATABASE = HERE / "jupyterhub.sqlite"
LISTED = set((HERE / "learners.txt").read_text("utf-8").lower().split())


def known_to_the_hub() -> set[str]:
    """Everyone who has ever been on the list."""
    if not DATABASE.exists():
        return set()
    with closing(sqlite3.connect(DATABASE)) as database:
        if not database.execute("pragma table_info(users)").fetchall():
            return set()
        return {name for (name,) in database.execute("select name from users")}


# Who gets in: the accounts named in learners.txt, each with its own system password.
c.JupyterHub.authenticator_class = "pam"
c.Authenticator.allowed_users = LISTED
c.Authenticator.allow_all = False
c.Authenticator.allow_existing_users = False  # a name taken off the list cannot log in again
# Blocking also takes every right from the cookies and tokens that such a name still holds.
c.Authenticator.blocked_users = {"root"} | (known_to_the_hub() - LISTED)

# Plain HTTP, so loopback only. Learners come in through a proxy that adds HTTPS.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.JupyterHub.db_url = f"sqlite:///{DATABASE}"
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
c.JupyterHub.concurrent_spawn_limit = 0  # no limit; by default, the 101st at once is refused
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
