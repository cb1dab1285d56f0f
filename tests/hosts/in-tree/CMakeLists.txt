# A compiler that builds its LLVM in the same tree.
cmake_minimum_required(VERSION 3.19)
project(compiler C CXX)
enable_testing()

add_subdirectory(llvm)
add_subdirectory(../../.. llvm-addrspaces)
add_subdirectory(../../../capi-tests capi-tests)
