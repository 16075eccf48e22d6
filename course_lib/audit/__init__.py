"""A second look at a fitted model: `from course_lib import audit`, and then call it."""

import inspect
import sys
from types import ModuleType

from course_lib.audit.checklist import audit
from course_lib.audit.results import Audit, Finding

__all__ = ["Audit", "Finding", "audit"]


class _CallablePackage(ModuleType):
    """Python binds `course_lib.audit` to this package, so the package acts as the function."""

    __call__ = staticmethod(audit)
    __signature__ = inspect.signature(audit)


sys.modules[__name__].__class__ = _CallablePackage
__doc__ = str(audit.__doc__)  # for help(audit)
