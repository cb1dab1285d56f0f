"""Follows each given page in an empty folder, as a reader would.

The word after a code block's language says what to do with it. `run` runs it in bash. `output` holds lines that the
last run must have printed, in this order. Any other word is the name of a file to write.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

BLOCK = re.compile(r"^```\w+ (\S+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def follow(page: Path, folder: Path) -> None:
    printed, runs = "", 0
    for role, text in BLOCK.findall(page.read_text()):
        if role == "run":
            command = ["bash", "-euo", "pipefail", "-c", text]
            done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
            printed, runs = done.stdout, runs + 1
            if done.returncode:
                sys.exit(f"{page}: this failed:\n{text}\n{printed}")
        elif role == "output":
            rest = iter(printed.splitlines())
            for line in text.splitlines():
                if not any(line.strip() in one for one in rest):
                    sys.exit(f"{page}: the output lacks the line\n{line}\n\n{printed}")
        else:
            (folder / role).parent.mkdir(parents=True, exist_ok=True)
            (folder / role).write_text(text)
    if not runs:
        sys.exit(f"{page} has nothing to run")
    print(f"followed {page}")


for name in sys.argv[1:]:
    with tempfile.TemporaryDirectory() as empty:
        follow(Path(name), Path(empty))
