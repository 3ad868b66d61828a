"""From bytes, however they were saved, to the text of each deal."""

import codecs
import re
from functools import lru_cache
from typing import ClassVar

from badugi.history.formats import FormatName
from badugi.history.skips import SkipError
from badugi.history.stars_parser import HEADER, LONGEST_LINE, SUMMARY, TABLE

MAX_FILE = 4 * 2**30
"""Bytes: about two million deals."""
_MAX_DEAL = 100_000  # characters; a long deal has 5,000
_MAX_PREAMBLE = 2**22  # a file with no deal by then is taken to have none

_NOT_UTF8 = re.compile("[\udc80-\udcff]")
_TITLE = re.compile(r"""\[\s*([^\W_][\w-]*|"[^"]*"|'[^']*')\s*\]\s*(#.*)?""")
_FIELD = re.compile(r"""["']?(\w{1,64})["']?\s*=""")
_VARIANT = re.compile(r"""variant ?= ?["'][\w/]+["']""")
_POKER_FIELD = re.compile(r"""\b(?:variant|antes|starting_stacks)["']?\s*=""")
_TELLING_LINE = re.compile(r"\n([^\n#*=\[`']*+[#*=\[`'].*)")


def check_size(size: int) -> None:
    """Raise `SkipError` if a file of so many bytes is too large to read."""
    if size > MAX_FILE:
        raise SkipError("too-large", f"a file may hold up to {MAX_FILE / 2**30:g} GiB: split this")


class Passage:
    """A run of lines that may be one deal. Unless it is a `_StarsPassage`, that would be PHH."""

    format: ClassVar[FormatName] = "phh"

    def __init__(self, *, title: str = "", field: str = "") -> None:
        self.line = 1
        self.title = title
        """The name of its table in a `.phhs` file."""
        self._text = ""
        self._first_field = field
        self._has_variant = field == "variant"
        self._in_inner_table = False

    @property
    def is_deal(self) -> bool:
        """Any file of settings has lines like PHH's, so one of poker's fields must be there."""
        return bool(self._first_field and _POKER_FIELD.search(self._text))

    def text(self) -> str:
        """Ready for its format's parser. Raises `SkipError` if it is too long."""
        text = self._text
        if len(text) > _MAX_DEAL and text.find(SUMMARY, 0, _MAX_DEAL) < 0:
            raise SkipError("too-large", f"a deal may take up to {_MAX_DEAL:,} characters")
        if "\xa0=\xa0" in text:  # as it is when copied from a web page
            text = text.replace("\xa0", " ")
        return text.rstrip("\x00\x1a \n")

    def add(self, text: str) -> None:
        if len(self._text) <= _MAX_DEAL:
            self._text += text

    def telling_lines(self) -> re.Pattern[str]:
        """The lines that `successor` needs to see. Passing over the rest saves much time."""
        return _lines_after(self._first_field) if self._first_field else _TELLING_LINE

    def successor(self, line: str) -> tuple["Passage", int] | None:
        """The passage that begins in this line, if one does, and at which column."""
        line = line[:LONGEST_LINE].replace("\xa0", " ")
        # A file that broke off in mid-line may have had the next one pasted onto it.
        if "#" in line and (header := HEADER.search(line)):
            before = line[: header.start()].strip()
            is_chat_or_comment = ' said, "' in before or before.startswith("#")
            is_in_a_field = before and self._first_field
            if not (is_chat_or_comment or is_in_a_field):
                return _StarsPassage(), header.start()
        passage = self._begun_by(line.strip())
        return (passage, 0) if passage else None

    def _begun_by(self, line: str) -> "Passage | None":
        if field := _FIELD.match(line):
            name = field[1]
            if self._is_start_of_next(name):
                return Passage(field=name)
            self._first_field = self._first_field or name
            self._has_variant |= name == "variant"
        elif title := _TITLE.fullmatch(line):
            return Passage(title=title[1])
        elif line.startswith("[") and line.endswith("]"):
            self._in_inner_table = True
        elif line.startswith("```"):  # the fence around code in a message
            return Passage()
        elif TABLE.match(line):  # the deal's first line is lost
            return _StarsPassage()
        return None

    def _is_start_of_next(self, field: str) -> bool:
        """A field begins a deal if none has begun, or if this deal cannot have it again."""
        if not (self._first_field or self.title):
            return True
        if field == "variant":
            return self._has_variant
        return field == self._first_field and not self._in_inner_table


class _StarsPassage(Passage):
    format = "stars"
    _in_summary = False

    @property
    def is_deal(self) -> bool:
        return True

    def add(self, text: str) -> None:
        super().add(text.replace("\xa0", " "))

    def _begun_by(self, line: str) -> Passage | None:
        """Before the summary, names and chat may look like anything."""
        if self._in_summary or _VARIANT.fullmatch(line):
            return super()._begun_by(line)
        self._in_summary = line == SUMMARY
        return None


@lru_cache(maxsize=16)
def _lines_after(first_field: str) -> re.Pattern[str]:
    starts = rf"""[\[`]|PokerStars|Table '|["']?(?:variant|{first_field})"""
    return re.compile(rf"\n([ \t\xa0]*+(?:{starts}).*)")


class Splitter:
    """Cuts a file into deals as it comes. Each stands alone, so a broken one costs no other.

    It pickles, so another process can go on with the next block.
    """

    def __init__(self) -> None:
        self.is_done = False
        self._lines = _WholeLines()
        self._passage, self._line = Passage(), 0
        self._size, self._has_deals = 0, False

    def feed(self, data: bytes) -> list[Passage]:
        """The deals that end in this block. An empty one ends the file.

        Raises `SkipError` once the file has proved too large.
        """
        self._size += len(data)
        check_size(self._size)
        deals = self._cut(self._lines.feed(data))
        if not data and self._passage.is_deal:
            deals.append(self._passage)
        self._has_deals |= bool(deals)
        is_barren = self._size > _MAX_PREAMBLE and not (self._has_deals or self._passage.is_deal)
        self.is_done = not data or is_barren
        return deals

    def _cut(self, text: str) -> list[Passage]:
        passage, line = self._passage, self._line
        start = end = 0
        deals = []
        while telling := passage.telling_lines().search(text, end):
            end = telling.end()
            if successor := passage.successor(telling[1]):
                following, column = successor
                cut = telling.start(1) + column
                passage.add(text[start:cut])
                if passage.is_deal:
                    deals.append(passage)
                line += text.count("\n", start, cut)
                following.line = line
                passage, start = following, cut
        passage.add(text[start:])
        self._passage, self._line = passage, line + text.count("\n", start)
        return deals


class _WholeLines:
    """Turns blocks of bytes into runs of whole lines, each line after its "\\n"."""

    def __init__(self) -> None:
        self._decoder: codecs.IncrementalDecoder | None = None
        self._rest = "\n"

    def feed(self, data: bytes) -> str:
        """Only a line that is too long is cut. An empty block gives all that is left."""
        self._decoder = self._decoder or _decoder(data)
        text = self._rest + self._decoder.decode(data, final=not data)
        held = "\r" if data and text.endswith("\r") else ""  # its "\n" may begin the next block
        if "\r" in text:
            text = text.removesuffix(held).replace("\r\n", "\n").replace("\r", "\n")
        cut = text.rfind("\n")
        if not data or cut < 0 or len(text) - cut > _MAX_DEAL:
            cut = len(text)
        self._rest = text[cut:] + held
        return _mended(text[:cut])


def _decoder(start: bytes) -> codecs.IncrementalDecoder:
    """By the byte order mark. Without one, UTF-16 shows by the zero in most of its letters."""
    even_zeros, odd_zeros = start[:200:2].count(0), start[1:200:2].count(0)
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        wide = "utf-32-le" if start[0] else "utf-32-be"
    elif start.startswith(codecs.BOM_UTF16_LE) or odd_zeros > 50:
        wide = "utf-16-le"
    elif start.startswith(codecs.BOM_UTF16_BE) or even_zeros > 50:
        wide = "utf-16-be"
    else:
        return codecs.getincrementaldecoder("utf-8")("surrogateescape")
    return codecs.getincrementaldecoder(wide)("replace")


def _mended(text: str) -> str:
    """Files get pasted together, so each line may have its own encoding, and its own BOM."""
    if not text.isascii() and _NOT_UTF8.search(text):
        text = "\n".join(
            line.encode(errors="surrogateescape").decode("cp1252", errors="replace")
            if _NOT_UTF8.search(line)
            else line
            for line in text.split("\n")
        )
    return text.replace("\n\ufeff", "\n")
