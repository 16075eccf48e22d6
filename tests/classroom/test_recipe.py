"""The hub's settings, and its start-up script. benchmarks/classroom.py tries them on a real hub."""

import json
import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from traitlets.config import PyFileConfigLoader

from benchmarks import classroom
from course_lib.lessons import lesson, lessons
from tests.course.helper import released

CONFIG = Path(__file__).parents[2] / "classroom" / "jupyterhub_config.py"
SOCKETS = "--KernelManager.transport=ipc"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="the hub runs on Linux")


def load(folder, learners):
    shutil.copy(CONFIG, folder)
    (folder / "learners.txt").write_text(learners)
    return PyFileConfigLoader(CONFIG.name, str(folder)).load_config()


@pytest.mark.parametrize("listed, names", [("one\r\n\ntwo \n", {"one", "two"}), ("", set())])
def test_only_listed_accounts_get_in_and_only_through_loopback(tmp_path, listed, names):
    c = load(tmp_path, listed)
    assert c.JupyterHub.authenticator_class == "pam"
    assert c.Authenticator.allowed_users == names
    assert c.Authenticator.allow_all is c.Authenticator.allow_existing_users is False
    assert c.JupyterHub.bind_url.startswith("http://127.0.0.1:")


def start_server(home):
    """Run the start-up script with a stand-in server, and return the server's arguments."""
    spawner = load(home, "").Spawner
    server = home / "jupyterhub-singleuser"
    server.write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    server.chmod(0o700)
    env = {"HOME": str(home), "PATH": f"{home}:{spawner.environment['PATH']}"}
    env["COURSE_RELEASED_FILE"] = os.environ["COURSE_RELEASED_FILE"]
    done = subprocess.run(spawner.cmd + spawner.args, env=env, capture_output=True, timeout=300)
    return done.stdout.decode().splitlines()


@pytest.mark.slow
@posix_only
def test_first_login_makes_a_private_copy(tmp_path):
    assert SOCKETS in start_server(tmp_path)
    folder = tmp_path / "my-course"
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert {file.name for file in folder.glob("[!.]*")} == {one.notebook.name for one in lessons()}


@pytest.mark.slow
@posix_only
def test_a_refused_copy_does_not_lock_the_learner_out(tmp_path):
    (theirs := tmp_path / "my-course").write_text("not a folder")
    assert SOCKETS in start_server(tmp_path)
    assert theirs.read_text() == "not a folder"


@pytest.mark.slow
@posix_only
def test_a_later_login_carries_work_into_todays_lessons(tmp_path):
    file = released("learner", tmp_path / "my-course") / lesson("02").notebook.name
    file.write_bytes(file.read_bytes().replace(b"return ...", b"return 4242", 1))
    start_server(tmp_path)
    assert b"return 4242" in file.read_bytes() and b'"format": 2' in file.read_bytes()


@pytest.mark.parametrize(
    "arguments, reason", [([], "Allow it with"), (["--learners", "31"], "from 2 to 30")]
)
def test_the_trial_needs_permission_and_is_bounded(arguments, reason, capsys):
    with pytest.raises(SystemExit):
        classroom.main(arguments)
    assert reason in capsys.readouterr().err


IN_THE_HUB = """
import asyncio, json
from jupyterhub import orm, scopes
from jupyterhub.app import JupyterHub

async def main():
    hub = JupyterHub.instance()
    await hub.initialize(["-f", "jupyterhub_config.py"])  # which listens on no port yet
    rights = {}
    for user in hub.db.query(orm.User):
        if not user.api_tokens:
            user.new_api_token()
        held = [scopes.get_scopes_for(holder) for holder in (user, user.api_tokens[0])]
        rights[user.name] = [any(s.startswith("access:servers") for s in one) for one in held]
    print(json.dumps([rights, hub.concurrent_spawn_limit, hub.active_server_limit]))

asyncio.run(main())
"""


@pytest.mark.slow
@posix_only
def test_in_jupyterhub_a_name_off_the_list_loses_the_access_that_it_held(tmp_path):
    def start(listed):
        (tmp_path / "learners.txt").write_text(listed)
        command = [sys.executable, "-c", IN_THE_HUB]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0 and "not recognized" not in done.stderr, done.stderr
        return json.loads(done.stdout)

    shutil.copy(CONFIG, tmp_path)
    yes, no = [True, True], [False, False]  # for a cookie, and for a token
    assert start("one two") == [{"one": yes, "two": yes}, 0, 0]
    assert start("one")[0] == {"one": yes, "two": no}
    assert start("one two")[0] == {"one": yes, "two": yes}
