"""Gives each operation that takes a pointer a generic one from each space, and from two, and runs each pass on that.

A pass may refuse only what `may_refuse` lists. Otherwise three things must hold for its result.

1. llc compiles it, if llc compiled the input.
2. Run on a model of the addresses, it points where the input did.
3. If an operation now takes another space, the instructions that llc selects for it are for that memory.
"""

import argparse
import os
import random
import re
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace

import intrinsics_cases as cases
import intrinsics_list as listing
from intrinsics_machine import Machine
from intrinsics_targets import TARGETS
from intrinsics_tools import Failure, Llvm, failures, in_batches, parts_of, run

LOWERING = "lower-generic-pointers"
# Every pass that the command lists is swept, without options unless it is here. One with an empty list only checks,
# or gives the spaces another meaning.
OPTIONS = {
    LOWERING: ["", "logical", "declarations"],
    "move-globals": ["to=1"],
    "move-functions": ["to=0"],
    "move-params": ["from={generic};to=1"],
    "move-allocas": ["from={alloca};to={stack}"],
    "pack-variables": ["space=local;whole-program"],
    "unpack-params": ["space=local"],
    "verify-ptrs-as-ints": [],
    "retarget": ["triple={sibling}"],
    "remove-addrspaces": [],
    "remap-addrspaces": [],
}
# What lowering may refuse.
NOT_ORDINARY = re.compile(
    r"""llvm\.(
        # These have no place in a kernel.
        eh\.|xray\.|objc\.|va_|(public\.)?type\.test|load\.relative|stackrestore
        # These belong to a back end's own stages.
        |nvvm\.(internal\.|move\.ptr)|amdgcn\.addrspacecast|spv\.(?!generic\.cast|wave\.readlane)
        # These compute with a pointer's bits, or hide them in a buffer.
        |amdgcn\.(wave\.reduce\.|(raw|struct)\.(ptr\.)?buffer\.(store|atomic\.swap))
        # These give a generic pointer, whose memory nothing tells.
        |nvvm\.(mapa$|ld[gu]\.global\.p|ptr\.)
    )""",
    re.VERBOSE,
)
# The logical form cannot follow a pointer through these, as it cannot where the pointer is data.
NOT_LOGICAL = ["llvm.invariant.start", "llvm.ptr.annotation"]
OPERATIONS_IN_BATCH = 12
SEEDED_FAMILIES = 6


@dataclass
class Tally:
    counts: Counter = field(default_factory=Counter)
    # Each by the operation's name.
    notes: dict = field(default_factory=lambda: defaultdict(list))

    def note(self, kind, name, text=""):
        self.notes[kind].append((name, text))

    def add(self, other):
        self.counts += other.counts
        for kind, notes in other.notes.items():
            self.notes[kind] += notes


def may_refuse(target, case, pipeline):
    operation = case.operation
    return bool(
        NOT_ORDINARY.match(operation.name)
        or not pipeline.startswith((LOWERING, "narrow-addrspaces"))
        or (
            "logical" in pipeline
            and (operation.takes_data or operation.name in NOT_LOGICAL)
            and operation.name != "llvm.ptrmask"
        )
        # NVPTX's second names for the stack and for local memory have no tags.
        or (target.prefix == "nvvm" and any(space in (5, 7) for space, _ in operation.pointers))
    )


def writes(operation):
    return re.match(r"store|atomicrmw|cmpxchg|llvm\.\S*(mem(cpy|move|set)|store|scatter)", operation.name)


def declared_pipelines(command, target):
    listed = run([command, "--help"], "").stdout
    names = re.findall(r"^  ([a-z][\w<>-]+): ", listed[listed.index("Passes") :], re.MULTILINE)
    assert LOWERING in names and set(OPTIONS) <= set(names), f"the command lists the passes {names}"
    spaces = {"generic": target.generic, "alloca": target.alloca, "stack": target.space_of("stack")}
    pipelines = [
        f"{name}<{options.format(sibling=target.sibling, **spaces)}>" if options else name
        for name in names
        for options in OPTIONS.get(name, [""])
    ]
    trial = run([command, "-p", ",".join(pipelines), "-"], f'target triple = "{target.triple}"')
    assert trial.returncode == 0, f"give the pass what it needs in OPTIONS: {trial.stderr}"
    return pipelines


class Batch:
    """A few operations of one target."""

    def __init__(self, llvm, command, target, levels):
        self.llvm, self.command, self.target, self.levels = llvm, command, target, levels
        self.header, self.tally = cases.header(target), Tally()

    def find_forms(self, candidates, processors):
        """For each processor, the operations that it is the first to compile."""
        found = defaultdict(list)
        for name, operations in candidates.items():
            # Only the target's own intrinsics, and its instructions, are worth a second processor.
            is_own = name.startswith(f"llvm.{self.target.prefix}.") or not name.startswith("llvm.")
            usable = [operation for operation in operations if cases.can_be_generic(self.target, operation)]
            candidates[name] = [(own, flags) for own in usable for flags in processors[: None if is_own else 1]]
            if not usable:
                self.tally.note("without a pointer that can be generic", name)
        candidates = {name: tries for name, tries in candidates.items() if tries}
        while candidates:
            flags = next(iter(candidates.values()))[0][1]
            trying = {
                f"f{index}": name for index, (name, tries) in enumerate(candidates.items()) if tries[0][1] == flags
            }
            probes = {label: self.probe(candidates[name][0][0], label) for label, name in trying.items()}
            failed = failures(self.llvm.llc(f"-O0 {flags}"), self.header, probes)
            for label, name in trying.items():
                operation, _ = candidates[name].pop(0)
                if label not in failed:
                    found[flags].append(operation)
                    del candidates[name]
                    continue
                if re.search("<stdin>|cannot be verified|Broken", failed[label].message):
                    candidates[name] = [own for own in candidates[name] if own[0] != operation]
                if not candidates[name]:
                    self.tally.note("that llc does not compile", name, failed[label].message)
                    del candidates[name]
        return found

    def probe(self, operation, label, spaces=None):
        return cases.probe(self.target, operation, spaces or [space for space, _ in operation.pointers], label)

    def transform(self, pipeline, functions):
        return in_batches([self.command, "-p", pipeline, "-"], self.header, functions)

    def sweep(self, operations, flags, pipelines):
        self.flags, self.respaced = flags, defaultdict(list)
        self.cases = {
            f"f{first}_{second}": case
            for first, operation in enumerate(operations)
            for second, case in enumerate(cases.cases_of(self.target, operation))
        }
        self.inputs = {name: cases.function(self.target, case, name) for name, case in self.cases.items()}
        self.expected, self.seen = {}, set()
        for _, module in self.transform("verify", self.inputs):
            assert not isinstance(module, Failure), module
            outside, functions = parts_of(module)
            self.seen |= {self.essence(outside, text) for text in functions.values()}
            self.expected |= {name: self.paths(name, outside, text) for name, text in functions.items()}
        self.tally.counts.update(operations=len(operations), inputs=len(self.cases))
        for pipeline in pipelines:
            # Lowering has its own rules for exported functions.
            takes_exports = not pipeline.startswith(LOWERING) or "declarations" in pipeline
            names = [name for name, case in self.cases.items() if takes_exports or case.source != "exported"]
            for batch, result in self.transform(pipeline, {name: self.inputs[name] for name in names}):
                self.tally.counts["runs"] += len(batch)
                if isinstance(result, Failure):
                    self.judge_refusal(batch[0], pipeline, result)
                else:
                    self.judge(batch, pipeline, *parts_of(result))
        self.judge_instructions()

    def fault(self, name, pipeline, text):
        case = self.cases[name]
        self.tally.note("faults", case.operation.name, f"{pipeline} on `{case.source}`: {text}")

    def judge_refusal(self, name, pipeline, failure):
        case = self.cases[name]
        if failure.status != 1 or "panicked" in failure.message:
            self.fault(name, pipeline, f"the command fails: {failure.message}")
        elif may_refuse(self.target, case, pipeline):
            self.tally.note("refusals", case.operation.name, f"{pipeline} on `{case.source}`: {failure.message}")
        else:
            self.fault(name, pipeline, f"it refuses an ordinary operation: {failure.message}")

    @staticmethod
    def essence(outside, text):
        return re.sub(r" #\d+", "", text)

    def paths(self, name, outside, text):
        declared = re.findall(r"^(@[\w.]+) = .*?(?:addrspace\((\d+)\) )?(?:global|constant) ", outside, re.MULTILINE)
        variables, case = {variable: int(space or 0) for variable, space in declared}, self.cases[name]
        choices = range(2 if " " in case.source else 1)
        return [Machine(self.target, case.operation, variables).run(text, choice) for choice in choices]

    def judge(self, names, pipeline, outside, functions):
        for name in set(names) - set(functions):
            self.fault(name, pipeline, "the function is gone")
        new = {name: text for name, text in functions.items() if self.essence(outside, text) not in self.seen}
        self.seen |= {self.essence(outside, text) for text in new.values()}
        self.tally.counts["different results"] += len(new)
        for name, text in new.items():
            for old, path in zip(self.expected[name], self.paths(name, outside, text), strict=True):
                if not old.has_wild_cast:
                    self.compare(name, pipeline, old.events, path.events)
        for level in self.levels:
            llc = self.llvm.llc(f"{level} {self.flags}")
            failed = failures(llc, outside, new)
            excused = failures(llc, self.header, {name: self.inputs[name] for name in failed})
            for name in failed.keys() - excused.keys():
                # When it optimizes, llc itself finds the writes to constant memory, and dies on them.
                if level != "-O0" and self.cases[name].source == "constant" and writes(self.cases[name].operation):
                    continue
                self.fault(name, pipeline, f"llc {level} {self.flags} fails: {failed[name].message}")

    def compare(self, name, pipeline, expected, events):
        operation = self.cases[name].operation
        memories = {memory for event in expected for memory, _ in event.places}
        is_own = [event.name == operation.name.split()[0] and event.places[0][0] != "number" for event in events]
        if operation.takes_data and not operation.passes_on and pipeline.startswith(LOWERING):
            # Data must look the same as a store leaves it, so that a load can take it.
            if any(is_own):
                self.fault(name, pipeline, "it keeps a real pointer as data, among tagged ones")
            return
        takes_same = sorted(event.spaces for event in events) == sorted(event.spaces for event in expected)
        assert "nowhere" not in memories, f"the input for {operation.name} points nowhere"
        # Neither an access at null nor a write to constant memory has a meaning to keep.
        if ("null" in memories and not takes_same) or self.writes_constant(operation, expected):
            return
        self.tally.counts["paths"] += 1
        if events != expected:
            described = [[(event.name, *event.places, event.stored) for event in own] for own in (events, expected)]
            return self.fault(name, pipeline, "it does {}, and not {}".format(*described))
        for old, event, own in zip(expected, events, is_own, strict=True):
            if own and event.spaces != old.spaces and len(event.spaces) == len(operation.pointers):
                form = operation.form.replace("memmove", "memcpy") if event.is_copy else operation.form
                self.respaced[replace(operation, form=form), event.spaces].append((name, pipeline))

    @staticmethod
    def writes_constant(operation, events):
        return writes(operation) and any(event.places[0][0] == "constant" for event in events)

    def judge_instructions(self):
        if not self.target.named_memories:
            return
        subjects = {f"f{index}": subject for index, subject in enumerate(self.respaced)}
        probes = {label: self.probe(own, label, spaces) for label, (own, spaces) in subjects.items()}
        for labels, assembly in in_batches(self.llvm.llc(f"-O1 {self.flags}"), self.header, probes):
            # The results themselves have shown whether llc compiles them.
            for label in [] if isinstance(assembly, Failure) else labels:
                body = re.search(rf"Begin function {label}\n(.*?)End function", assembly, re.DOTALL)[1]
                body = re.sub(r".*Folded (Spill|Reload)", "", body)
                lines = [line for own in body.splitlines() if (line := re.split("//|;", own)[0].strip())]
                self.tally.counts["overloads"] += 1
                if problem := self.wrong_instruction(*subjects[label], lines):
                    for name, pipeline in dict.fromkeys(self.respaced[subjects[label]]):
                        self.fault(name, pipeline, problem)

    def wrong_instruction(self, operation, spaces, lines):
        given = {self.target.memories.get(space, "generic") for space in spaces}
        # A global address is a generic one too.
        allowed = given | {"generic"} if given <= {"global", "generic"} else given
        for line in lines:
            named = self.target.named_memories(line)
            if not named <= allowed:
                return f"`{' '.join(line.split())}` gets an address in space {spaces}"
        is_seen = any(self.target.named_memories(line) for line in lines)
        if not is_seen and "generic" not in allowed and not WITHOUT_ACCESS.match(operation.name):
            return f"nothing shows that it means the same in space {spaces}"
        return None


# LLVM's manual gives these one meaning for all spaces, and no instruction is left of them.
WITHOUT_ACCESS = re.compile(r"llvm\.(objectsize|prefetch)$")


def sweep_batch(arguments, target_index, processors, pipelines, candidates):
    levels = ["-O0", "-O2"] if arguments.whole else ["-O0"]
    batch = Batch(Llvm(arguments.llvm_config), arguments.command, TARGETS[target_index], levels)
    for flags, operations in batch.find_forms(candidates, processors).items():
        batch.sweep(operations, flags, pipelines)
    return batch.tally


def seeded_part(target, candidates, chance):
    """One member each of some families: of the target's own, and of the others."""
    groups = [defaultdict(list), defaultdict(list)]
    for name in candidates:
        words = re.split("[. ]", name.removeprefix("llvm."))
        groups[words[0] == target.prefix][tuple(words[:2])].append(name)
    chosen = [group[key] for group in groups for key in chance.sample(sorted(group), min(SEEDED_FAMILIES, len(group)))]
    return {name: candidates[name] for name in map(chance.choice, chosen)}


def report(target, tally, seconds, is_verbose):
    counts = [f"{count} {name}" for name, count in tally.counts.items()]
    print(f"{target.triple}: {', '.join(counts)}, in {seconds:.0f} s")
    for kind, notes in tally.notes.items():
        first = dict(reversed(notes))
        print(f"  {len(notes)} {kind}" + (f", for {len(first)} operations" if len(first) != len(notes) else ""))
        for name, text in sorted(notes if is_verbose else first.items() if kind == "faults" else []):
            print(f"    {name}: {text}")
    sys.stdout.flush()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("llvm_config")
    parser.add_argument("command", help="llvm-addrspaces, built for that LLVM")
    parser.add_argument("--only", help="a regular expression for `TRIPLE OPERATION`, in place of the seeded part")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--verbose", action="store_true", help="list all faults, refusals and what was left out")
    arguments = parser.parse_args()
    arguments.whole = os.environ.get("WHOLE_SWEEPS") == "1"
    llvm, chance, is_right = Llvm(arguments.llvm_config), random.Random(arguments.seed), True
    records = listing.read_records(llvm)
    for index, target in enumerate(TARGETS):
        processors = [flags for flags in target.processors if llvm.knows(target, flags)]
        if not processors:
            print(f"{target.triple}: skipped, as this LLVM has no back end for it")
            continue
        start, candidates = time.monotonic(), listing.accesses(target) | listing.intrinsics(records, target)
        if arguments.only:
            candidates = {
                key: own for key, own in candidates.items() if re.search(arguments.only, f"{target.triple} {key}")
            }
        elif not arguments.whole:
            candidates = seeded_part(target, candidates, chance)
        items, pipelines, tally = list(candidates.items()), declared_pipelines(arguments.command, target), Tally()
        with ProcessPoolExecutor() as pool:
            batches = [dict(items[at : at + OPERATIONS_IN_BATCH]) for at in range(0, len(items), OPERATIONS_IN_BATCH)]
            jobs = [pool.submit(sweep_batch, arguments, index, processors, pipelines, own) for own in batches]
            for batch, job in zip(batches, jobs, strict=True):
                if error := job.exception():
                    tally.note("faults", ", ".join(batch), f"the sweep itself fails: {error!r}{error.__cause__}")
                else:
                    tally.add(job.result())
        report(target, tally, time.monotonic() - start, arguments.verbose)
        is_right &= "faults" not in tally.notes and bool(arguments.only or tally.counts["paths"])
    return 0 if is_right else 1


if __name__ == "__main__":
    sys.exit(main())
