"""Replays, which show themselves in a notebook."""

import html

from visviva._base import bound
from visviva._errors import Error
from visviva._generated.classes import ReplayBase


@bound
class Replay(ReplayBase):
    """Records a world, and makes a web page that plays it in 3D, with plots. A notebook shows that page inline.

    However long it records, its memory is bounded, because it drops frames evenly as it goes.
    """

    __slots__ = ()

    def _repr_html_(self) -> str | None:
        try:
            page = self.page().html
        except Error:
            return None  # It has no frames yet.
        # The sandbox keeps the page and the notebook out of each other's reach.
        return (
            f'<iframe srcdoc="{html.escape(page)}" sandbox="allow-scripts allow-downloads" title="Replay" '
            'style="width: 100%; height: 560px; border: 0"></iframe>'
        )
