"""Runs a scene over a grid or a random sample of parameters. Only `sweep` is public.

The program's `visviva sweep` uses this folder on its own, under another name. So it imports nothing else of the
package, refers to its own modules relatively, and needs only the standard library until Dask or Parquet is asked for.
"""

from .function import sweep

__all__ = ["sweep"]
