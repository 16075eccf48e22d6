from tests.course.conftest import no_running_servers  # noqa: F401
