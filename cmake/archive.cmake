# Compiles the shim with this project's compiler and flags, and has Cargo put it into `cargo_archive` with the Rust code.

if(CMAKE_CROSSCOMPILING AND NOT LLVM_ADDRSPACES_RUST_TARGET)
  message(FATAL_ERROR "Name Rust's target for this cross build in LLVM_ADDRSPACES_RUST_TARGET or CARGO_BUILD_TARGET.")
endif()

add_library(llvm_addrspaces_shim STATIC EXCLUDE_FROM_ALL src/llvm/shim/passes.cpp src/llvm/shim/accessors.cpp)
target_include_directories(llvm_addrspaces_shim SYSTEM PRIVATE ${llvm_includes})
target_compile_features(llvm_addrspaces_shim PRIVATE cxx_std_17)
set_target_properties(llvm_addrspaces_shim PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                      VISIBILITY_INLINES_HIDDEN ON UNITY_BUILD OFF)
# The flags are those of build/shim.rs, which gives the reasons. Cargo and objcopy need machine code, not LTO's.
if(MSVC)
  target_compile_options(llvm_addrspaces_shim PRIVATE /GR- $<IF:$<CXX_COMPILER_ID:MSVC>,/GL-,-fno-lto>)
else()
  target_compile_options(llvm_addrspaces_shim PRIVATE -O2 -fno-rtti -fno-exceptions -fno-lto -ffunction-sections -fdata-sections)
endif()
target_compile_options(llvm_addrspaces_shim PRIVATE ${llvm_flags} $<IF:$<STREQUAL:${llvm_assertions},with>,-U,-D>NDEBUG)
if(TARGET intrinsics_gen)
  add_dependencies(llvm_addrspaces_shim intrinsics_gen)
endif()

# What C++'s and Rust's standard libraries need, for a program that a C compiler links.
set(cxx_runtime "")
if("c++" IN_LIST CMAKE_CXX_IMPLICIT_LINK_LIBRARIES AND NOT APPLE)
  # By its path, because only clang knows where that is.
  find_library(LLVM_ADDRSPACES_LIBCXX c++ HINTS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES} REQUIRED)
  set(cxx_runtime "${LLVM_ADDRSPACES_LIBCXX}")
elseif(NOT MSVC)
  set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER cxx_runtime INCLUDE REGEX "^(std)?c\\+\\+$")
  list(TRANSFORM cxx_runtime PREPEND -l)
endif()
if(WIN32)
  set(system_libraries ntdll userenv ws2_32 dbghelp bcrypt)
else()
  set(system_libraries pthread m ${CMAKE_DL_LIBS})
endif()
if(MSVC)
  list(TRANSFORM system_libraries APPEND .lib)
else()
  list(TRANSFORM system_libraries PREPEND -l)
endif()
list(PREPEND system_libraries ${cxx_runtime})

# Joins paths as in PATH.
function(join_paths result)
  set(separator ":")
  if(CMAKE_HOST_WIN32)
    set(separator "$<SEMICOLON>")
  endif()
  list(JOIN ARGN "${separator}" joined)
  set(${result} "${joined}" PARENT_SCOPE)
endfunction()

set(cargo_folder "${PROJECT_BINARY_DIR}/cargo")
file(GLOB_RECURSE rust_sources CONFIGURE_DEPENDS src/*.rs)

# build_with_cargo(FILE VARIABLES name=value... ARGUMENTS...)
function(build_with_cargo file)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "VARIABLES;ARGUMENTS")
  join_paths(includes ${llvm_includes})
  # LTO makes one object of ours and Rust's standard library, and so leaves only the entry points visible.
  add_custom_command(
    OUTPUT "${file}"
    COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS CARGO_PROFILE_RELEASE_LTO=true "LLVM_ADDRSPACES_INCLUDE_DIR=${includes}"
            "LLVM_ADDRSPACES_SHIM=$<TARGET_FILE:llvm_addrspaces_shim>" ${given_VARIABLES}
            "${LLVM_ADDRSPACES_CARGO}" rustc --locked --release --target "${rust_target}" --target-dir "${cargo_folder}"
            ${given_ARGUMENTS}
    COMMAND "${CMAKE_COMMAND}" -E touch_nocreate "${file}"
    DEPENDS llvm_addrspaces_shim ${rust_sources} Cargo.toml Cargo.lock
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    VERBATIM)
endfunction()

set(archive_name "${CMAKE_STATIC_LIBRARY_PREFIX}llvm_addrspaces${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(cargo_archive "${cargo_folder}/${rust_target}/release/${archive_name}")
set(selection "")
set(variables "")
if(LLVM_ADDRSPACES_JULIA_PASSES_ONLY)
  set(selection -- --cfg julia_passes_only)
  # Such a host wants a small library, and removal waits for memory more than for its code.
  if(NOT DEFINED ENV{CARGO_PROFILE_RELEASE_OPT_LEVEL})
    set(variables CARGO_PROFILE_RELEASE_OPT_LEVEL=s)
  endif()
endif()
build_with_cargo("${cargo_archive}" VARIABLES ${variables}
                 ARGUMENTS --lib --crate-type staticlib --no-default-features --features no-llvm-linking ${selection})
