"""Modules that grow in one direction, to show that time and memory grow in step."""

from collections.abc import Iterator

Lines = Iterator[str]
OFFSET = "@llvm.experimental.gc.get.pointer.offset.p1"


def cast_chain(size: int) -> Lines:
    yield "define void @f(ptr addrspace(10) %v0) {"
    for n in range(size):
        yield f"%v{n + 1} = addrspacecast ptr addrspace({10 + n % 2}) %v{n} to ptr addrspace({11 - n % 2})"
        yield f"store i8 0, ptr addrspace({11 - n % 2}) %v{n + 1}"
    yield "ret void }"


def _casts_of_globals(size: int) -> str:
    return ", ".join(f"ptr addrspacecast (ptr addrspace(10) @g{n} to ptr)" for n in range(size))


def globals_in_a_table(size: int) -> Lines:
    yield from (f"@g{n} = addrspace(10) global i8 0" for n in range(size))
    yield f"@table = global [{size} x ptr] [{_casts_of_globals(size)}]"


def globals_in_a_node(size: int) -> Lines:
    yield from (f"@g{n} = addrspace(10) global i8 0" for n in range(size))
    yield f"!all = !{{!0}} !0 = !{{{_casts_of_globals(size)}}}"


def named_structs(size: int) -> Lines:
    for n in range(size):
        yield f"%s{n} = type {{ ptr addrspace(10), i32 }} @g{n} = global %s{n} zeroinitializer"


def intrinsic_overloads(size: int) -> Lines:
    for n in range(size):
        ty = f"[{n} x ptr addrspace(10)]"
        yield f"declare {ty} @llvm.ssa.copy.a{n}p10({ty})"


def _phis(size: int, other_input: str) -> Lines:
    """A loop of blocks with a phi each. `other_input` names the input from the block two back."""
    yield f"declare i64 {OFFSET}(ptr addrspace(1))"
    yield 'define i64 @f(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c) gc "statepoint-example" {'
    yield "b0: %d0 = getelementptr i8, ptr addrspace(1) %a, i64 8 br i1 %c, label %b1, label %b2"
    for n in range(1, size + 1):
        second = f"[%d{size}, %b{size}]" if n == 1 else f"[{other_input.format(n - 2)}, %b{n - 2}]"
        yield f"b{n}: %p{n} = phi ptr addrspace(1) [%d{n - 1}, %b{n - 1}], {second}"
        yield f"%d{n} = getelementptr i8, ptr addrspace(1) %p{n}, i64 8"
        targets = {size - 1: f"%b{size}, label %dead", size: "%b1, label %end"}
        yield f"br i1 %c, label {targets.get(n, f'%b{n + 1}, label %b{n + 2}')}"
    yield f"dead: ret i64 0 end: %offset = call i64 {OFFSET}(ptr addrspace(1) %d{size}) ret i64 %offset }}"


def phi_chain(size: int) -> Lines:
    return _phis(size, "%b")


def phi_web(size: int) -> Lines:
    """Each phi merges the two before it. One other object enters, so all of them need twins."""
    return (line.replace("[%d0, %b0]", "[%b, %b0]") if line.startswith("b2:") else line for line in _phis(size, "%d{}"))


def phis_in_one_block(size: int) -> Lines:
    """They hand two objects round, so each needs a twin for its base and one for its offset."""
    pointer = "ptr addrspace(1)"
    yield f"define void @f({pointer} %a, {pointer} %b, i1 %c) {{ entry: br label %loop loop:"
    yield from (f"%p{n} = phi {pointer} [%{'ab'[n % 2]}, %entry], [%d{(n + 1) % size}, %loop]" for n in range(size))
    for n in range(size):
        yield f"store i8 0, {pointer} %p{n} %d{n} = getelementptr i8, {pointer} %p{n}, i64 8"
    yield "br i1 %c, label %loop, label %end end: ret void }"


def reloaded_array_data(size: int) -> Lines:
    """As in Julia 1.10, where each `push!` may move the data."""
    data, load = "ptr addrspace(13)", "load ptr addrspace(13), ptr addrspace(10)"
    yield "declare void @grow() define void @f(ptr addrspace(10) %a, ptr addrspace(10) %b, i1 %c) {"
    yield f"b0: %p0 = {load} %a br i1 %c, label %g0, label %b1"
    for n in range(size):
        yield f"g{n}: call void @grow() %n{n} = {load} %{'ab'[n % 2]} br label %b{n + 1}"
        yield f"b{n + 1}: %p{n + 1} = phi {data} [%p{n}, %b{n}], [%n{n}, %g{n}] store i8 0, {data} %p{n + 1}"
        yield f"br i1 %c, label %g{n + 1}, label %b{n + 2}" if n + 1 < size else "ret void }"


def _accesses(size: int, root_space: int) -> Lines:
    yield f"define void @f(ptr addrspace({root_space}) %root, i1 %c) {{"
    yield f"%v0 = addrspacecast ptr addrspace({root_space}) %root to ptr addrspace(11)"
    for n in range(size):
        yield f"%g{n} = getelementptr i8, ptr addrspace(11) %v{n}, i64 8"
        yield f"%v{n + 1} = select i1 %c, ptr addrspace(11) %g{n}, ptr addrspace(11) %v{n}"
        yield f"store i8 0, ptr addrspace(11) %v{n + 1}"
    yield "ret void }"


def liftable_accesses(size: int) -> Lines:
    return _accesses(size, 0)


def tracked_accesses(size: int) -> Lines:
    return _accesses(size, 10)


def list_functions(size: int) -> Lines:
    yield "%node = type { ptr, [4 x i32] } @head = global %node zeroinitializer"
    for n in range(size):
        yield f"""define ptr @f{n}(ptr %list, i64 %i) {{
          entry: %slot = alloca ptr br label %loop
          loop: %node = phi ptr [%list, %entry], [%next, %loop]
            %field = getelementptr inbounds %node, ptr %node, i64 0, i32 1, i64 %i
            store i32 1, ptr %field store ptr %field, ptr %slot
            %next = load ptr, ptr %node %more = icmp ne ptr %next, null br i1 %more, label %loop, label %end
          end: %rest = call ptr @f{n // 2}(ptr @head, i64 %i) ret ptr %rest }}"""


def _parameters(size: int, attribute: str) -> Lines:
    parameters = ", ".join(f"ptr {attribute} %p{n}" for n in range(size))
    yield f"define void @f({parameters}) {{ call void @f({parameters}) ret void }}"


def byval_parameters(size: int) -> Lines:
    return _parameters(size, "byval(ptr addrspace(10))")


def nonnull_parameters(size: int) -> Lines:
    return _parameters(size, "nonnull")


def numbered_structs(size: int) -> Lines:
    for n in range(1, size + 1):
        yield f"%T.addrspaces.{n} = type {{ ptr addrspace(10) }} @g{n} = external global %T.addrspaces.{n}"


def invokes_into_a_phi(size: int) -> Lines:
    yield "declare ptr @make() define void @f(ptr %slot, i32 %way) personality ptr @make {"
    yield f"switch i32 %way, label %b0 [{' '.join(f'i32 {n}, label %b{n}' for n in range(1, size))}]"
    yield from (f"b{n}: %v{n} = invoke ptr @make() to label %join unwind label %fail" for n in range(size))
    yield f"join: %v = phi ptr {', '.join(f'[%v{n}, %b{n}]' for n in range(size))} store ptr %v, ptr %slot ret void"
    yield "fail: %pad = landingpad i32 cleanup ret void }"


DEBUG_INFO = """!llvm.dbg.cu = !{!0} !llvm.module.flags = !{!2} !2 = !{i32 2, !"Debug Info Version", i32 3}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/") !4 = !DILocalVariable(name: "v", scope: !3)
!3 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 1, scope: !3)"""


def casts_with_debug_records(size: int) -> Lines:
    yield "define void @f(ptr %p) !dbg !3 {"
    for n in range(size):
        yield f"%v{n} = addrspacecast ptr %p to ptr addrspace(11)"
        yield f"#dbg_value(ptr addrspace(11) %v{n}, !4, !DIExpression(), !5)"
    yield from (f"store i8 0, ptr addrspace(11) %v{n}" for n in range(size))
    yield f"ret void }} {DEBUG_INFO}"


def offsets_with_debug_records(size: int) -> Lines:
    yield "define void @f(ptr %p) !dbg !3 {"
    for n in range(size):
        yield f"%v{n} = getelementptr i8, ptr %p, i64 0 #dbg_value(ptr %v{n}, !4, !DIExpression(), !5)"
    yield f"ret void }} {DEBUG_INFO}"
