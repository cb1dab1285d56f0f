"""Whole kernels in OpenCL C 2.0, which hand generic pointers through helpers, loops, structs and memory.

Each work item has an arena in private, local and global memory. After each barrier it takes over its neighbour's
local and global ones, so the items of a group see each other's work, and no two touch one word at once.
"""

import random
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

import numpy as np
from launches import Launch

GROUPS, GROUP_SIZE, HELPERS, PHASES = 3, 4, 4, 3
SMALL_HELPERS = 8
ITEMS = GROUPS * GROUP_SIZE
PRELUDE = (Path(__file__).parent / "generated.h").read_text()
SIGNATURE = "__attribute__((noinline)) word *{}(word *a, word *b, word *hash, word *counter, word item{})"


class Mixing(Enum):
    NEVER = "every space follows from the calls"
    ANYWHERE = "spaces meet, and pointers go through memory and integers"
    IN_REGISTERS = "spaces meet, and pointers stay in registers and in their own function's stack"


@dataclass(frozen=True)
class Pointer:
    name: str
    # The pointers of one family are in one space in each call, or null.
    family: str
    # How many words it may be past the pointers that its function began with.
    drift: int = 0


@dataclass
class Helper:
    name: str
    result: str
    reach: int


class Body:
    def __init__(self, dice, mixing, callees):
        self.dice, self.callees = dice, callees
        self.mixes, self.escapes = mixing is not Mixing.NEVER, mixing is Mixing.ANYWHERE
        self.lines, self.pointers, self.reach = [], [], 0

    def define(self, text, family, drift):
        self.pointers.append(Pointer(f"p{len(self.lines)}", family, drift))
        self.lines.append(f"word *{self.pointers[-1].name} = {text};")
        self.reach = max(self.reach, drift)

    def any(self):
        return self.dice.choice([self.pointers[-1], self.dice.choice(self.pointers)])

    def partner(self, family):
        """What may meet a pointer of the family."""
        if self.dice.random() < 0.08:
            return Pointer("(word *)0", family)
        is_free = self.mixes and self.dice.random() < 0.5
        return self.dice.choice([each for each in self.pointers if is_free or each.family == family])

    def condition(self):
        return f"(*hash >> {self.dice.randrange(8)} & 1)"

    def derive(self):
        first = self.any()
        other, step, slot = self.partner(first.family), self.dice.randrange(3), f"s{len(self.lines)}"
        p, q, way = first.name, other.name, self.dice.randrange(SMALL_HELPERS)
        ways = [
            ("", f"{p} ? {p} + {step} : 0"),
            ("", f"{self.condition()} ? {p} : {q}"),
            (f"word *{slot} = {p}; if ({p}) for (; {slot} != {p} + {step}; {slot}++) BUMP({slot}, 1);", slot),
            (f"struct pair {slot} = {{item, {q}}}; if {self.condition()} {slot}.pointer = {p};", f"{slot}.pointer"),
            (f"word *{slot} = {q}; for (word i = *hash & 3; i; i--) {slot} = i & 1 ? {p} : {slot};", slot),
        ]
        if self.escapes:
            ways += [
                (f"shelf[0].pointer = {p}, shelf[1].pointer = {q};", f"shelf[{self.condition()}].pointer"),
                (f"shelf[0].pointer = {p}, shelf[1] = shelf[0];", "shelf[1].pointer"),
                (f"volatile unsigned long {slot} = (unsigned long){p};", f"(word *)({slot} ? {slot} + 4 * {step} : 0)"),
                (f"struct pair {slot} = {{item, {q}}}; put{way}(&{slot}, {p});", f"get{way}({slot})"),
                ("", f"{p} ? (word *)swizzle{way}((unsigned long){p} ^ 4) : 0"),
                (f"word *{slot}[] = {{{p}, {q}}};", f"{slot}[{self.condition()}]"),
            ]
        statement, result = self.dice.choice(ways)
        self.lines.append(statement)
        self.define(result, first.family, max(first.drift, other.drift) + step)

    def observe(self):
        first = self.any()
        p, q, step = first.name, self.partner(first.family).name, self.dice.randrange(1, 1000)
        ways = [
            f"NOTE({p} == {q});",
            f"if ({p}) NOTE(SPACE_OF({p}));",
            f"if ({p}) SWAP({p});",
            f"if ({p}) {{ word *end = {p} + (*hash & 1); NOTE(end - {p}), NOTE(end > {p}); }}",
            f"if ({p}) {{ word copy[2]; __builtin_memcpy(copy, {p}, 8); NOTE(copy[*hash & 1]); }}",
            f"if ({p}) NOTE(*(volatile word *){p});",
            f"if ({p}) NOTE(READ_IN_ITS_SPACE({p}));",
            "COUNT(counter, *hash & 255);",
            "NOTE(table[*hash & 3]);",
        ]
        ways += [f"if ({p}) NOTE((unsigned long)({p} + (*hash & 1)) - 4 - (unsigned long){p});"] * self.escapes
        self.lines += [f"if ({p}) BUMP({p}, {step});", self.dice.choice(ways)]

    def call(self, callee, counter="counter", shelf="shelf"):
        families = {parameter: self.any().family for parameter in "ab"}
        a, b = (self.partner(family) for family in families.values())
        call = f"{callee.name}({a.name}, {b.name}, hash, {counter}, item{f', {shelf}' * self.escapes})"
        self.define(call, families[callee.result], max(a.drift, b.drift) + callee.reach)

    def steps(self, count):
        for _ in range(count):
            self.dice.choice([self.derive, self.observe])()


@dataclass
class Generated:
    name: str
    mixing: Mixing
    helpers: str
    prototypes: str
    kernel: str
    launches: list


def write_helper(dice, mixing, name, callees):
    body = Body(dice, mixing, callees)
    body.pointers = [Pointer("a", "a"), Pointer("b", "b")]
    # The optimizer drops what shows the C type of a parameter that is not used.
    body.lines += [f"NOTE(!a + !b + !counter{' + !shelf' * body.escapes}), NOTE(visits[item]++);"]
    for callee in dice.sample(callees, min(len(callees), dice.randrange(3))):
        body.steps(2)
        body.call(callee)
    body.steps(4)
    family = dice.choice("ab")
    body.lines.append(f"return {body.partner(family).name};")
    return Helper(name, family, body.reach), "\n  ".join(body.lines)


def write_phase(dice, mixing, helpers, phase):
    body = Body(dice, mixing, helpers)
    # PoCL 7.1 loses private memory that is reached through a pointer across a barrier, so each phase has its own.
    body.lines += [
        f"word place = (lane + {phase}) % {GROUP_SIZE}, own[LENGTH], sum = results[item], *hash = &sum;",
        "for (word i = 0; i < LENGTH; i++) own[i] = 4 * (sum + i) + IN_PRIVATE;",
        "struct pair own_shelf[2], *shelf = own_shelf;" * body.escapes,
    ]
    body.define("own", "private", 0)
    body.define(f"{dice.choice(['tile', 'given_tile'])} + place * LENGTH", "local", 0)
    body.define("arenas + (item - lane + place) * LENGTH", "global", 0)
    for callee in dice.sample(helpers, 2):
        body.steps(2)
        shelf = dice.choice(["own_shelf", "group_shelves + 2 * lane", "shelves + 2 * item"])
        body.call(callee, dice.choice(["counter", "&group_count"]), shelf)
        body.observe()
    body.lines += ["for (word i = 0; i < LENGTH; i++) NOTE(own[i]);", "results[item] = sum;"]
    return body.reach, "{\n    " + "\n    ".join(body.lines) + "\n  }"


def generate(seed):
    dice, name, mixing = random.Random(seed), f"kernel{seed}", list(Mixing)[seed % len(Mixing)]
    escapes = mixing is Mixing.ANYWHERE
    prototypes = f"static CONSTANT word table[4] = {{3, {seed}, 5, 7}};\n"
    prototypes += "".join(f"SMALL_HELPERS({number})\n" for number in range(SMALL_HELPERS * escapes))
    helpers, definitions = [], prototypes + f"static GLOBAL word visits[{ITEMS}] = {{{seed}, 1}};\n"
    for index in range(HELPERS):
        helper, text = write_helper(dice, mixing, f"helper{index}", helpers)
        signature = SIGNATURE.format(helper.name, ", struct pair *shelf" * escapes)
        helpers.append(helper)
        definitions += f"{signature} {{\n  {text}\n}}\n"
        prototypes += f"{signature};\n"
    reaches, phases = zip(*(write_phase(dice, mixing, helpers, phase) for phase in range(PHASES)), strict=True)
    length = max(reaches) + 2
    barrier = "\n  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n  "
    shelves = f"""local struct pair group_shelves[2 * {GROUP_SIZE}];
  global struct pair *shelves = (global struct pair *)room;"""
    kernel = f"""#define LENGTH {length}
kernel void {name}(global word *arenas, global word *results, global word *counter, global ulong *room,
                   local word *given_tile) {{
  local word tile[{GROUP_SIZE} * LENGTH], group_count;
  word item = get_global_id(0), lane = get_local_id(0);
  results[item] = arenas[item * LENGTH];
  {shelves * escapes}
  for (word i = 0; i < LENGTH; i++) {{
    word start = 4 * arenas[item * LENGTH + i];
    arenas[item * LENGTH + i] = 3 * start + IN_GLOBAL;
    tile[lane * LENGTH + i] = 5 * start + IN_LOCAL, given_tile[lane * LENGTH + i] = 7 * start + IN_LOCAL;
  }}
  if (lane == 0) group_count = 0;{barrier}{barrier.join(phases)}{barrier}
  for (word i = lane * LENGTH; i < (lane + 1) * LENGTH; i++)
    results[item] = 31 * results[item] + tile[i] + 3 * given_tile[i] + group_count;
  // An address is no result.
  for (word i = 0; i < 4; i++) room[4 * item + i] = 0;
}}
"""
    arenas = np.random.default_rng(seed).integers(0, 1 << 20, ITEMS * length).astype("u4")
    buffers = [arenas, np.zeros(ITEMS, "u4"), np.zeros(1, "u4"), np.zeros(4 * ITEMS, "u8")]
    arguments = [("buffer", each) for each in buffers] + [("local", 4 * GROUP_SIZE * length)]
    # The second launch sees what the first left in the program's variables.
    return Generated(
        name, mixing, definitions, prototypes, kernel, [Launch(name, (ITEMS,), (GROUP_SIZE,), arguments)] * 2
    )
