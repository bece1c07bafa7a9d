"""The exceptions."""

# Importing `typing` takes longer than importing all of ptxkit.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._records import Diagnostic


class Error(ValueError):
    """PTX that an operation refuses. It prints as the command does, with source excerpts."""

    __module__ = "ptxkit"

    diagnostics: "tuple[Diagnostic, ...]"
    """Every reason, as data."""

    def __init__(self, message: str, diagnostics: "tuple[Diagnostic, ...]" = ()) -> None:
        super().__init__(message)
        self.diagnostics = diagnostics


class ParseError(Error):
    """The text breaks PTX's grammar."""

    __module__ = "ptxkit"


class CheckError(Error):
    """ptxas would refuse the module."""

    __module__ = "ptxkit"


class EditError(Error):
    """Edits or a transform cannot be applied. The diagnostics point into the original module."""

    __module__ = "ptxkit"


class BindgenError(Error):
    """The host language cannot express a signature."""

    __module__ = "ptxkit"


class BinaryError(Error):
    """A binary is damaged, or holds no PTX. It has no diagnostics."""

    __module__ = "ptxkit"
