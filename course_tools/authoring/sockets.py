"""Connect to kernels by socket files, so that several can start at the same time.

Jupyter chooses free TCP ports for a kernel, which claims them only once it has started. Another
kernel may take one in between, and the first then dies. Socket files cannot clash in that way.
"""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from traitlets.config import Config

TRANSPORT = "ipc" if os.name == "posix" else "tcp"  # Jupyter has no socket files on Windows


@contextmanager
def own_sockets() -> Iterator[Config]:
    """Settings for a kernel's manager, which put its sockets in a new, private folder."""
    with tempfile.TemporaryDirectory() as folder:
        files = {"transport": TRANSPORT, "ip": os.path.join(folder, "kernel")}
        yield Config(KernelManager=files if TRANSPORT == "ipc" else {})
