# Splits loops, has Julia compile them, and collects garbage while only a derived pointer keeps an object alive.

const OBJECT = "{} addrspace(10)*"
const HAS_MEMORY = isdefined(Core, :Memory)

"The lines that lead from the object `%name` to the pointer `%name.start`."
fields_of(name) = "%$name.start = addrspacecast $OBJECT %$name to i64 addrspace(11)*"

function data_of(name)
    HAS_MEMORY ||
        return """
    %$name.header = addrspacecast $OBJECT %$name to i64 addrspace(13)* addrspace(11)*
    %$name.start = load i64 addrspace(13)*, i64 addrspace(13)* addrspace(11)* %$name.header"""
    return """
    %$name.header = addrspacecast $OBJECT %$name to ptr addrspace(11)
    %$name.field = getelementptr i64, ptr addrspace(11) %$name.header, i64 1
    %$name.data = load ptr, ptr addrspace(11) %$name.field
    %$name.start = call ptr addrspace(13) @julia.gc_loaded($OBJECT %$name, ptr %$name.data)"""
end

"Takes both objects out of their holder, and adds up three numbers of one of them."
function walk_in(space, start_of)
    pointer = "i64 addrspace($space)*"
    return """
    $(HAS_MEMORY ? "declare ptr addrspace(13) @julia.gc_loaded(ptr addrspace(10), ptr)" : "")
    define i64 @walk($OBJECT %holder, i64 %which, i64 %callback) alwaysinline {
    entry:
      %first = addrspacecast $OBJECT %holder to $OBJECT addrspace(11)*
      %second = getelementptr $OBJECT, $OBJECT addrspace(11)* %first, i64 1
      %a = load $OBJECT, $OBJECT addrspace(11)* %first
      %b = load $OBJECT, $OBJECT addrspace(11)* %second
      store $OBJECT null, $OBJECT addrspace(11)* %first
      store $OBJECT null, $OBJECT addrspace(11)* %second
      $(start_of("a"))
      $(start_of("b"))
      %skipped = getelementptr inbounds i64, $pointer %b.start, i64 1
      %is_first = icmp eq i64 %which, 1
      %start = select i1 %is_first, $pointer %a.start, $pointer %skipped
      %collect = inttoptr i64 %callback to void ()*
      br label %loop
    loop:
      %at = phi $pointer [ %start, %entry ], [ %next, %loop ]
      %count = phi i64 [ 1, %entry ], [ %more, %loop ]
      %sum = phi i64 [ 0, %entry ], [ %total, %loop ]
      call void %collect()
      %number = load i64, $pointer %at
      %total = add i64 %sum, %number
      %next = getelementptr inbounds i64, $pointer %at, i64 1
      %more = add i64 %count, 1
      %is_done = icmp eq i64 %count, 3
      br i1 %is_done, label %done, label %loop
    done:
      ret i64 %total
    }"""
end

mutable struct Numbers
    values::NTuple{4, Int}
end

mutable struct Holder
    first::Any
    second::Any
end

const WATCHED, ALIVE = WeakRef[], Vector{Bool}[]

function collect_garbage()
    GC.gc()
    push!(ALIVE, [!isnothing(reference.value) for reference in WATCHED])
    return nothing
end

@noinline function hold_two(make)
    holder = Holder(make((1, 2, 3, 4)), make((10, 20, 30, 40)))
    copy!(WATCHED, [WeakRef(holder.first), WeakRef(holder.second)])
    empty!(ALIVE)
    return holder
end

new_array(values) = HAS_MEMORY ? copyto!(Memory{Int}(undef, 4), values) : collect(values)

@testset "split pointers in space $space keep their object alive" for (space, start_of, make) in [
        (11, fields_of, Numbers),
        (13, data_of, new_array),
    ]
    mod = parse_module(walk_in(space, start_of))
    @test split_derived_pointers!(mod; julia = true, complete = true) && !holds(mod, "%at = phi")
    walk = @eval (holder, which, callback) -> Base.llvmcall(
        ($(text_of(mod)), "walk"),
        Int,
        Tuple{Any, Int, UInt},
        holder,
        which,
        callback,
    )
    callback = UInt(@cfunction(collect_garbage, Cvoid, ()))
    for (which, total) in [1 => 6, 2 => 90]
        @test Base.invokelatest(walk, hold_two(make), which, callback) == total
        # The other object is freed, so nothing else holds them.
        @test ALIVE == fill([which == 1, which == 2], 3)
    end
end

@testset "the report lists the merges that stay" begin
    pointer = "i8 addrspace(11)*"
    mod = parse_module(
        "define void @f($pointer %a, $pointer %b, i1 %c) { %p = select i1 %c, $pointer %a, $pointer %b ret void }",
    )
    report = split_derived_pointers!(mod; julia = true, report = true)
    @test !report.changed && report.derived_merges == ["%p in @f merges pointers that have no tracked base"]
    @test_throws "%p in @f" split_derived_pointers!(mod; julia = true, complete = true)
    @test string(SplitDerivedPointersPass(; fixed_arrays = true)) == "split-derived-pointers<fixed-arrays>"
end
