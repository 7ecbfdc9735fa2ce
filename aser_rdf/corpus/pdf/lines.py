"""A line of print."""

import re
from dataclasses import dataclass

_SENTENCE_END = re.compile(r"""[.!?:]["'’”)\]]*$""")


@dataclass(slots=True)
class PrintedLine:
    """In points, as the line is read: ``left`` and ``right`` grow along it, and ``height`` towards the page's top."""

    text: str
    page: int
    left: float
    right: float
    #: Of its baseline.
    height: float
    #: Of its type.
    size: float
    is_bold: bool = False

    @property
    def ends_sentence(self) -> bool:
        return bool(_SENTENCE_END.search(self.text))

    def is_level_with(self, other: "PrintedLine") -> bool:
        return abs(self.height - other.height) < 0.6 * max(self.size, other.size)

    def has_size_of(self, other: "PrintedLine") -> bool:
        return abs(self.size - other.size) < 0.07 * self.size
