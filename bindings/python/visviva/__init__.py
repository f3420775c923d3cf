"""A real-time 3D physics engine."""

from visviva._core import version

__version__ = version()
