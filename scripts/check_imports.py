"""Fails if two Rust files import each other, or if a pass imports another.

`src/llvm/` is left out, since its files mirror LLVM's classes, which refer to each other.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

RustPath = tuple[str, ...]

USE = re.compile(r"(?m)^(pub\b[^\n]*? )?use ([^;]*);")
SHARED_BY_PASSES = ("declare", "frame")


def module_of(file: Path) -> RustPath:
    parts = file.with_suffix("").parts[1:]
    return parts[:-1] if parts[-1] in ("mod", "lib") else parts


FILES = {module_of(file): file for file in Path("src").rglob("*.rs")}


def paths_in(tree: str) -> list[list[str]]:
    """Takes `a::{b, c::{d, e}}` apart, from the innermost braces on."""
    tree = re.sub(r" as \w+|\s", "", tree)
    while group := re.search(r"([\w:]*)\{([^{}]*)\}", tree):
        tree = tree.replace(group[0], ",".join(group[1] + member for member in group[2].split(",") if member), 1)
    return [[part for part in path.split("::") if part != "self"] for path in tree.split(",")]


def uses_of(module: RustPath) -> Iterator[tuple[bool, RustPath]]:
    """Each absolute path that the module uses, and whether it only passes that on."""
    for public, tree in USE.findall(FILES[module].read_text()):
        for path in paths_in(tree):
            start = () if path[0] == "crate" else module[: len(module) - path.count("super")]
            yield bool(public), start + tuple(part for part in path if part not in ("crate", "super"))


def home_of(path: RustPath) -> RustPath:
    """The module that defines an item, behind any re-exports."""
    module = next(path[:length] for length in range(len(path), -1, -1) if path[:length] in FILES)
    for _, used in uses_of(module) if module != path else ():
        if used[-1] == path[len(module)] and used != path:
            return home_of(used)
    return module


def imports_of(module: RustPath) -> set[RustPath]:
    code = re.sub(r"//.*", "", USE.sub("", FILES[module].read_text()))
    children = {(*module, name) for name in re.findall(r"\b(\w+)::", code)} & FILES.keys()
    return (children | {home_of(path) for is_public, path in uses_of(module) if not is_public}) - {module}


def pass_of(module: RustPath) -> str | None:
    return module[1] if module[:1] == ("passes",) and len(module) > 1 and module[1] not in SHARED_BY_PASSES else None


def problems() -> Iterator[str]:
    imports = {module: imports_of(module) for module in FILES}
    for module, imported in imports.items():
        for other in imported:
            if module < other and module in imports[other] and module[:1] != ("llvm",):
                yield f"{FILES[module]} and {FILES[other]} import each other"
            if pass_of(module) and pass_of(other) not in (None, pass_of(module)):
                yield f"{FILES[module]} imports {FILES[other]}, which belongs to another pass"


if __name__ == "__main__":
    sys.exit("\n".join(problems()) or 0)
