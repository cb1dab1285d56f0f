# A stand-in for libLLVMExtra's build, for Julia's libLLVM. RECIPE is a file with the lines of docs/libllvmextra.md.
cmake_minimum_required(VERSION 3.13.4)
project(LLVMExtra CXX C)
set(CMAKE_CXX_STANDARD 17)

find_package(LLVM REQUIRED CONFIG)
set_target_properties(LLVM PROPERTIES IMPORTED_LOCATION_RELEASE "${JULIAS_LIBLLVM}")
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})
add_library(LLVMExtra-${LLVM_VERSION_MAJOR} SHARED ../../../capi-tests/extra.cpp)
target_link_libraries(LLVMExtra-${LLVM_VERSION_MAJOR} LLVM)
include("${RECIPE}")
