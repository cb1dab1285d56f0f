# A library that relies on MinGW's automatic exports, as libLLVMExtra does.
cmake_minimum_required(VERSION 3.19)
project(host CXX)
add_subdirectory(../../.. ours)

file(CONFIGURE OUTPUT host.cpp CONTENT "extern \"C\" int HostFunction() { return 0; }\n")
add_library(host SHARED "${CMAKE_CURRENT_BINARY_DIR}/host.cpp")
target_link_libraries(host PRIVATE llvm_addrspaces::embedded llvm_addrspaces::llvm)
