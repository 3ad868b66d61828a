"""From bytes, however they were saved, to the text of each deal."""

import codecs
import io
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import IO

from badugi.history.skips import Refused
from badugi.history.stars_text import HEADER, LONGEST_LINE, SUMMARY, TABLE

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
    if size > MAX_FILE:
        raise Refused("too-large", f"a file may hold up to {MAX_FILE / 2**30:g} GiB: split this")


class Passage:
    """A run of lines that may be one deal."""

    def __init__(self, is_stars: bool = False, *, title: str = "", field: str = "") -> None:
        self.is_stars = is_stars
        self.line = 1
        self._text = ""
        self.title = title
        """The name of its table in a `.phhs` file."""
        self._first_field = field
        self._has_variant = field == "variant"
        self._in_tail = False  # PokerStars' summary, or a table within a deal of PHH

    @property
    def is_deal(self) -> bool:
        """Any file of settings has lines like PHH's."""
        return self.is_stars or bool(self._first_field and _POKER_FIELD.search(self._text))

    def text(self) -> str:
        text = self._text
        if len(text) > _MAX_DEAL and text.find(SUMMARY, 0, _MAX_DEAL) < 0:
            raise Refused("too-large", f"a deal may take up to {_MAX_DEAL:,} characters")
        if self.is_stars or "\xa0=\xa0" in text:  # as it is when copied from a web page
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
            if not (before and (self._first_field or ' said, "' in before or before[0] == "#")):
                return Passage(is_stars=True), header.start()
        passage = self._begun_by(line.strip())
        return (passage, 0) if passage else None

    def _begun_by(self, line: str) -> "Passage | None":
        if self.is_stars and not self._in_tail and not _VARIANT.fullmatch(line):
            self._in_tail = line == SUMMARY
        elif field := _FIELD.match(line):
            name = field[1]
            again = self._has_variant if name == "variant" else name == self._first_field
            if again and (name == "variant" or not self._in_tail):
                return Passage(field=name)
            if not (self._first_field or self.title):
                return Passage(field=name)
            self._first_field = self._first_field or name
            self._has_variant |= name == "variant"
        elif title := _TITLE.fullmatch(line):
            return Passage(title=title[1])
        elif line.startswith("[") and line.endswith("]"):
            self._in_tail = True
        elif line.startswith("```"):  # the fence around code in a message
            return Passage()
        elif TABLE.match(line):  # the deal's first line is lost
            return Passage(is_stars=True)
        return None


@lru_cache(maxsize=16)
def _lines_after(first_field: str) -> re.Pattern[str]:
    starts = rf"""[\[`]|PokerStars|Table '|["']?(?:variant|{first_field})"""
    return re.compile(rf"\n([ \t\xa0]*+(?:{starts}).*)")


def split(stream: IO[bytes]) -> Iterator[list[Passage]]:
    """The deals, some dozens at a time. Each stands alone, so a broken one costs no other."""
    passage, line, size, found = Passage(), 0, 0, False
    for block in _blocks(stream):
        start = end = 0
        deals = []
        while telling := passage.telling_lines().search(block, end):
            end = telling.end()
            if successor := passage.successor(telling[1]):
                cut = telling.start(1) + successor[1]
                passage.add(block[start:cut])
                if passage.is_deal:
                    found = True
                    deals.append(passage)
                passage = successor[0]
                passage.line = line = line + block.count("\n", start, cut)
                start = cut
        yield deals
        passage.add(block[start:])
        line += block.count("\n", start)
        if (size := size + len(block)) > _MAX_PREAMBLE and not (found or passage.is_deal):
            return
    if passage.is_deal:
        yield [passage]


def _blocks(stream: IO[bytes]) -> Iterator[str]:
    """Runs of whole lines, each line after its "\\n". Only a line that is too long is cut."""
    data = stream.read(2**16)
    decoder = io.IncrementalNewlineDecoder(_decoder(data), translate=True)
    size, rest = 0, "\n"
    while data:
        check_size(size := size + len(data))
        text = rest + decoder.decode(data)
        cut = text.rfind("\n")
        if cut < 0 or len(text) - cut > _MAX_DEAL:
            cut = len(text)
        yield _mended(text[:cut])
        rest, data = text[cut:], stream.read(2**16)
    yield _mended(rest + decoder.decode(b"", final=True))


def _decoder(start: bytes) -> codecs.IncrementalDecoder:
    even, odd = start[:200:2].count(0), start[1:200:2].count(0)
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        wide = "utf-32-le" if start[0] else "utf-32-be"
    elif start.startswith(codecs.BOM_UTF16_LE) or odd > 50:
        wide = "utf-16-le"
    elif start.startswith(codecs.BOM_UTF16_BE) or even > 50:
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
