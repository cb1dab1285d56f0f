"""Runs llc and the command on many functions at once, and finds the functions that make them fail."""

import os
import re
import resource
import subprocess
from dataclasses import dataclass

FUNCTION = re.compile(r"^define [^@]*@([\w.]+)\(.*?^\}\n", re.MULTILINE | re.DOTALL)
# llc dies on much of what it is offered, and its stack traces would take most of the time.
ENVIRONMENT = os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1"}
MOST_SECONDS = 300
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


@dataclass(frozen=True)
class Failure:
    status: int
    message: str


class Llvm:
    def __init__(self, config):
        answer = subprocess.run([config, "--bindir", "--includedir"], check=True, capture_output=True, text=True)
        self.bindir, self.includedir = answer.stdout.splitlines()

    def tool(self, name):
        return f"{self.bindir}/{name}"

    def llc(self, flags):
        return [self.tool("llc"), *flags.split()]

    def knows(self, target, processor):
        answer = run(self.llc(f"-mtriple={target.triple} {processor}"), "")
        return answer.returncode == 0 and not answer.stderr


def run(command, text):
    return subprocess.run(
        command, input=text, capture_output=True, text=True, errors="replace", env=ENVIRONMENT, timeout=MOST_SECONDS
    )


def parts_of(module):
    """Gives all that is outside the functions, and each function by its name."""
    return FUNCTION.sub("", module), {function[1]: function[0] for function in FUNCTION.finditer(module)}


def culprit(message, text, functions):
    """The function that a message names, or that holds the line which it gives."""
    if line := re.search(r"<stdin>:(\d+):\d+", message):
        before = "".join(text.splitlines(keepends=True)[: int(line[1])])
        return next(iter(re.findall(r"^define [^@]*@(\w+)", before, re.MULTILINE)[-1:]), None)
    return next((name for name in re.findall(r"\bf\d+(?:_\d+)?\b", message) if name in functions), None)


def in_batches(command, header, functions):
    """Yields lists of names, each with the command's output for a module of them. A Failure is for one name alone."""
    waiting = [list(functions)]
    while waiting:
        if not (names := waiting.pop()):
            continue
        text = header + "".join(functions[name] for name in names)
        answer = run(command, text)
        if answer.returncode == 0:
            yield names, answer.stdout
            continue
        name = names[0] if len(names) == 1 else culprit(answer.stderr, text, names)
        if name in names:
            lines = [line for line in answer.stderr.splitlines() if line and not line.startswith("PLEASE")]
            yield [name], Failure(answer.returncode, " ".join(lines[:2])[:400])
            # Those that differ only after a `_` are likely to fail too.
            kin = [own for own in names if own.split("_")[0] == name.split("_")[0]]
            waiting += [names[: names.index(kin[0])], names[names.index(kin[-1]) + 1 :]]
            waiting += [[own] for own in kin if own != name]
        else:
            waiting += [names[: len(names) // 2], names[len(names) // 2 :]]


def failures(command, header, functions):
    batches = in_batches(command, header, functions)
    return {names[0]: output for names, output in batches if isinstance(output, Failure)}
