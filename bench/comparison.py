"""Compares our output with that of Julia's passes."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

ACCESS = re.compile(r"  (%.*? = )?(load|store|cmpxchg|atomicrmw|(tail )?call void @llvm\.mem(set|cpy|move))\b")
SPECIAL = re.compile(r"addrspace\(1[0-3]\)")
SPELLINGS = re.compile(r"(?<=[!#])\d+|\b(?:undef|poison)\b|\s*; preds = .*")


def bodies(file: Path) -> Iterator[tuple[str, list[str]]]:
    """Each definition's name and lines, without what may differ: numbers of metadata, and undef for poison."""
    with file.open(errors="replace") as lines:
        for line in lines:
            if header := re.match(r'define .*?@("[^"]*"|[^(]*)', line):
                yield header[1], [SPELLINGS.sub("", one) for one in iter(lines.__next__, "}\n")]


def differing_bodies(one: Path, other: Path) -> tuple[int, list[str]]:
    """The number of definitions, and the names of those that differ."""
    ours, theirs = (Counter((name, hash(tuple(lines))) for name, lines in bodies(file)) for file in (one, other))
    return ours.total(), sorted({name for name, _ in (ours - theirs) + (theirs - ours)})


def special_mentions(file: Path) -> Iterator[int]:
    """For each memory access, how often it mentions one of Julia's spaces. Lifting its address lowers that."""
    with file.open(errors="replace") as lines:
        yield from (len(SPECIAL.findall(line)) for line in lines if ACCESS.match(line))
