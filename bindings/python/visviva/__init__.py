"""A real-time 3D physics engine."""

from visviva._core import version
from visviva.sweeps import sweep as sweep

__version__ = version()
