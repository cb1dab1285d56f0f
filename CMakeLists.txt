# Builds the library for the LLVM of the project that includes it. On its own it also builds the command, and installs.
cmake_minimum_required(VERSION 3.19...3.31)

file(STRINGS Cargo.toml version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}" is_top_level)

# These two may choose the system and the compiler, so they come ahead of `project`.
include(cmake/consumers.cmake)
include(cmake/rust_target.cmake)
include(cmake/find_llvm.cmake)
project(llvm_addrspaces VERSION ${version} LANGUAGES CXX)

option(LLVM_ADDRSPACES_JULIA_PASSES_ONLY "Build only the passes that take the place of Julia's own" OFF)
include(cmake/archive.cmake)
include(cmake/libraries.cmake)
if(is_top_level)
  include(cmake/install.cmake)
else()
  set(LLVM_ADDRSPACES_LLVM_MAJOR ${llvm_major} CACHE INTERNAL "The LLVM that llvm-addrspaces is built for")
  llvm_addrspaces_serve_consumers(${llvm_major} ${llvm_assertions} "${CMAKE_SOURCE_DIR}")
endif()
