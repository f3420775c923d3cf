"""What ends a whole sweep. A run that fails is only a row."""

import importlib
import shlex
import sys
from types import ModuleType


class BadSweepError(ValueError):
    """Bad input or usage."""


class SweepFailedError(RuntimeError):
    """The job could not be done."""


def optional_module(name: str, purpose: str, requirement: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except ImportError as error:
        command = shlex.join([sys.executable, "-m", "pip", "install", requirement])
        raise ImportError(f"{purpose} needs {requirement}, which this Python lacks ({error}); run: {command}") from None
