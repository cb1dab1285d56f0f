"""Routes that turn variables into parameters. The host then knows nothing but the report."""

import re

from hosting import follow
from routes import NARROW, Packed, in_spir
from toolchain import with_report


def packing(options, unpacks=False):
    def route(program, level):
        packs = [f"pack-variables<space={space};{options}>" for space in ("local", "global", "constant")]
        pipeline = ",".join([NARROW] + ["unpack-params<space=local>"] * unpacks + packs)
        module, report = with_report(in_spir(program, level), pipeline)
        assert not re.search(rb"(?m)^@.*addrspace\([123]\) (global|constant)", module), "a variable is left"
        if report["blocks"]:
            return Packed(module, follow(report, program.launches))

    return route


ROUTES = {
    "packing": packing(""),
    "packing each": packing("each"),
    "unpacking and packing": packing("", unpacks=True),
}
