# Builds against an installed copy, or inside a project that includes the sources.
cmake_minimum_required(VERSION 3.18)
project(capi_tests C CXX)
enable_testing()

if(NOT TARGET llvm_addrspaces::shared)
  find_package(llvm_addrspaces 0.1 REQUIRED)
endif()
find_program(VALGRIND valgrind)
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
if(MSVC)
  add_compile_options(/W4 /WX /GR- /D_CRT_SECURE_NO_WARNINGS)
else()
  add_compile_options(-Wall -Wextra -Wpedantic -Werror $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
endif()

function(add_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${ARGN} llvm_addrspaces::llvm)
  add_test(NAME ${name} COMMAND ${name})
  add_test(NAME ${name}_under_valgrind COMMAND ${VALGRIND} --quiet --error-exitcode=1 --leak-check=full
           --show-leak-kinds=definite --errors-for-leak-kinds=definite
           --suppressions=${CMAKE_CURRENT_SOURCE_DIR}/valgrind.supp $<TARGET_FILE:${name}>)
  if(NOT VALGRIND)
    set_tests_properties(${name}_under_valgrind PROPERTIES DISABLED TRUE)
  endif()
endfunction()

add_program(direct_calls direct_calls.c llvm_addrspaces::shared)
add_program(direct_calls_static direct_calls.c llvm_addrspaces::static)
add_program(other_passes other_passes.c llvm_addrspaces::shared)
add_program(legacy_manager legacy_manager.c llvm_addrspaces::shared)
add_program(new_manager new_manager.cpp llvm_addrspaces::shared)

# The shape of libLLVMExtra: a shared library with functions of its own, which also exports ours.
add_library(extra SHARED extra.cpp)
target_link_libraries(extra PRIVATE llvm_addrspaces::embedded llvm_addrspaces::llvm)
target_include_directories(extra PUBLIC $<TARGET_PROPERTY:llvm_addrspaces::static,INTERFACE_INCLUDE_DIRECTORIES>)
add_program(direct_calls_through_extra direct_calls.c extra)
add_program(legacy_manager_through_extra legacy_manager.c extra)

# The same without us, to compare its size and its exports.
add_library(extra_alone SHARED extra.cpp)
target_link_libraries(extra_alone PRIVATE llvm_addrspaces::llvm)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_library(removal_only SHARED removal_only.c)
  target_link_libraries(removal_only PRIVATE llvm_addrspaces::static)
  target_link_options(removal_only PRIVATE LINKER:--gc-sections,--exclude-libs,ALL)
endif()

# A program that names no LLVM gets the library's.
add_executable(names_no_llvm direct_calls.c)
target_link_libraries(names_no_llvm PRIVATE llvm_addrspaces::static)
add_test(NAME names_no_llvm COMMAND names_no_llvm)
