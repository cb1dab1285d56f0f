# Stands for LLVM's own build, which takes hours: it has the same targets and variables, no llvm-config, and some headers
# that appear only during the build. The code comes from the installation in BUILT_LLVM.
project(LLVM C CXX)
set(LLVM_SOURCE_DIR "${CMAKE_CURRENT_BINARY_DIR}/source" CACHE INTERNAL "")

file(COPY "${BUILT_LLVM}/include/llvm" "${BUILT_LLVM}/include/llvm-c" DESTINATION source/include
     PATTERN Config EXCLUDE PATTERN IntrinsicEnums.inc EXCLUDE)
file(COPY "${BUILT_LLVM}/include/llvm/Config" DESTINATION include/llvm)
add_custom_target(intrinsics_gen COMMAND "${CMAKE_COMMAND}" -E copy_if_different
                  "${BUILT_LLVM}/include/llvm/IR/IntrinsicEnums.inc" include/llvm/IR/IntrinsicEnums.inc)

file(CONFIGURE OUTPUT empty.c CONTENT "typedef int Empty;\n")
foreach(component Analysis AsmParser BitReader BitWriter Core IRReader MC Passes Support Target TransformUtils)
  add_library(LLVM${component} STATIC "${CMAKE_CURRENT_BINARY_DIR}/empty.c")
  target_link_libraries(LLVM${component} INTERFACE "${BUILT_LLVM}/lib/libLLVM.so")
  add_dependencies(LLVM${component} intrinsics_gen)
endforeach()
