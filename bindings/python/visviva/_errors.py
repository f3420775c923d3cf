"""The exceptions."""


class Error(ValueError):
    """What the engine raises. The call that raised it has changed nothing."""

    __module__ = "visviva"

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field
        """The field or parameter that is at fault, such as "mass". Empty if no single one is."""


class WrongType(Error, TypeError):  # noqa: N818
    """For a value of the wrong type, or an unknown keyword."""
