# The BinaryBuilder recipe: one library for each platform, LLVM version and assertion mode.
# It goes into Yggdrasil's tree, whose `platforms/llvm.jl` it uses: julia build_tarballs.jl, with SOURCE_URL and
# SOURCE_COMMIT in the environment.
using BinaryBuilder, Pkg
using Base.BinaryPlatforms

const YGGDRASIL = joinpath("..", "..")
include(joinpath(YGGDRASIL, "fancy_toys.jl"))
include(joinpath(YGGDRASIL, "platforms", "llvm.jl"))

const LLVM_VERSIONS = [v"15.0.7", v"16.0.6", v"18.1.7", v"20.1.8"]

const AUGMENTATION = """
using Base.BinaryPlatforms
$(LLVM.augment)
augment_platform!(platform::Platform) = augment_llvm!(platform)
"""

"Rust in BinaryBuilder lacks these, or LLVM does."
is_supported(platform::Platform)::Bool = !(Sys.iswindows(platform) && arch(platform) == "i686") &&
    !(libc(platform) == "musl" && arch(platform) == "i686") &&
    !(Sys.isfreebsd(platform) && arch(platform) == "aarch64") &&
    arch(platform) != "riscv64"

builds = [
    (version, assertions, platform)
    for version in LLVM_VERSIONS
    for assertions in (false, true)
    for platform in expand_cxxstring_abis(filter(is_supported, supported_platforms()))
]

# BinaryBuilder builds whichever platform its arguments name, so each build is chosen here.
options = filter(startswith("--"), ARGS)
for (version, assertions, platform) in builds
    tagged = deepcopy(platform)
    tagged[LLVM.platform_name] = LLVM.platform(version, assertions)
    should_build_platform(triplet(tagged)) || continue
    is_last = (version, assertions, platform) == last(builds)
    build_tarballs(
        is_last ? options : filter(!=("--register"), options),
        "LLVMAddrspaces",
        v"0.1.0",
        [GitSource(ENV["SOURCE_URL"], ENV["SOURCE_COMMIT"])],
        "cd llvm-addrspaces && packaging/build.sh && install_license LICENSE-*",
        [tagged],
        [LibraryProduct("libllvm_addrspaces", :libllvm_addrspaces; dont_dlopen = true)],
        [BuildDependency(PackageSpec(; name = assertions ? "LLVM_full_assert_jll" : "LLVM_full_jll", version))];
        compilers = [:c, :rust],
        preferred_gcc_version = v"10",
        julia_compat = "1.10",
        augment_platform_block = AUGMENTATION,
        lazy_artifacts = true,
    )
end
