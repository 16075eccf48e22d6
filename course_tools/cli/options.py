"""What the commands share: how each is declared, and how a path is read."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
Run: TypeAlias = Callable[[argparse.Namespace], int | None]  # gives the exit status; None is 0


def add_command(
    commands: Commands, name: str, purpose: str, run: Run, users: str = ""
) -> argparse.ArgumentParser:
    """Add a command that calls `run`. `users` says whom it is for, unless that is everyone."""
    summary = f"for {users}: {purpose}" if users else purpose
    command = commands.add_parser(name, help=summary, description=purpose)
    command.set_defaults(run=run)
    return command


def path(text: str) -> Path:
    """A path as it was typed, in which ~ is the home folder."""
    return Path(text).expanduser()


def add_folder(command: argparse.ArgumentParser, usual: str) -> None:
    """Add the argument `folder`, which may be left out."""
    command.add_argument("folder", nargs="?", type=path, default=usual, help="default: %(default)s")
