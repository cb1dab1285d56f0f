# Makes the static and the shared library of `cargo_archive`, and defines the targets that users link.

set(entry_list packaging/entry_points.txt)
if(LLVM_ADDRSPACES_JULIA_PASSES_ONLY)
  set(entry_list packaging/julia_entry_points.txt)
endif()
file(STRINGS ${entry_list} entry_points)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${entry_list})
set(underscore "")
if(APPLE OR (WIN32 AND CMAKE_SIZEOF_VOID_P EQUAL 4))
  set(underscore _)
endif()

# A plugin that links the static library keeps its own entry point, and another Rust library its own unwinder.
set(hiding --redefine-sym ${underscore}llvmGetPassPluginInfo=${underscore}las_plugin_info
           --redefine-sym ${underscore}rust_eh_personality=${underscore}las_eh_personality)
# LTO leaves a few variables of the standard library visible, under either of Rust's two manglings.
set(localizing --wildcard)
foreach(symbol "_R*_3std*" "_ZN3std*17h*E" llvmGetPassPluginInfo)
  list(APPEND localizing --localize-symbol "${underscore}${symbol}")
endforeach()
set(objcopy "${CMAKE_OBJCOPY}")
if(MSVC)
  # No objcopy reads the imports in Rust's archive.
  set(objcopy "${CMAKE_COMMAND}")
  set(hiding -E copy)
elseif(APPLE OR NOT objcopy)
  # Rust brings a recent llvm-objcopy, and many an LLVM comes with none. Rust's does not always find its own libLLVM.
  get_filename_component(folder "${LLVM_ADDRSPACES_CARGO}" DIRECTORY)
  execute_process(COMMAND "${folder}/rustc" --print sysroot OUTPUT_VARIABLE sysroot OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(objcopy "${CMAKE_COMMAND}" -E env "LD_LIBRARY_PATH=${sysroot}/lib" "DYLD_FALLBACK_LIBRARY_PATH=${sysroot}/lib"
              "${sysroot}/lib/rustlib/${rust_host}/bin/rust-objcopy")
  execute_process(COMMAND ${objcopy} --version RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(LLVM_ADDRSPACES_OBJCOPY OR NOT status EQUAL 0)
    find_program(LLVM_ADDRSPACES_OBJCOPY llvm-objcopy HINTS "${llvm_programs}" REQUIRED)
    set(objcopy "${LLVM_ADDRSPACES_OBJCOPY}")
  endif()
endif()
if(APPLE)
  # Before version 20 it can only rename the symbols of Mach-O. The unwinder stays visible, as Rust's 128-bit division
  # refers to it from another object.
  execute_process(COMMAND ${objcopy} --version OUTPUT_VARIABLE answer)
  if(answer MATCHES "version ([0-9]+)" AND CMAKE_MATCH_1 GREATER_EQUAL 20)
    list(APPEND hiding ${localizing})
  endif()
elseif(NOT WIN32)
  set(hiding ${localizing} --localize-symbol rust_eh_personality
             --redefine-sym DW.ref.rust_eh_personality=DW.ref.las_eh_personality --remove-section .llvmbc)
endif()
set(static_file "${PROJECT_BINARY_DIR}/${archive_name}")
add_custom_command(OUTPUT "${static_file}" COMMAND ${objcopy} ${hiding} "${cargo_archive}" "${static_file}"
                   DEPENDS "${cargo_archive}" VERBATIM)
add_custom_target(llvm_addrspaces_archive DEPENDS "${static_file}")

# The options that keep the given symbols in a library, though nothing there refers to them.
function(keeping result)
  set(options ${ARGN})
  if(MSVC)
    list(TRANSFORM options PREPEND "LINKER:/EXPORT:")
  else()
    list(TRANSFORM options PREPEND "LINKER:-u,${underscore}")
  endif()
  set(${result} ${options} PARENT_SCOPE)
endfunction()

# write_exports(FILE START SEPARATOR END SYMBOL...)
function(write_exports file start separator end)
  list(JOIN ARGN "${separator}" symbols)
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/${file}" CONTENT "${start}${symbols}${end}\n")
endfunction()

set(exported ${entry_points} llvmGetPassPluginInfo)
file(CONFIGURE OUTPUT empty.cpp CONTENT "// CMake wants a source file. All code comes from Cargo's archive.\n")
add_library(llvm_addrspaces_shared SHARED "${PROJECT_BINARY_DIR}/empty.cpp")
add_dependencies(llvm_addrspaces_shared llvm_addrspaces_archive)
# The C ABI only ever grows, so the soname stays.
set_target_properties(llvm_addrspaces_shared PROPERTIES OUTPUT_NAME llvm_addrspaces SOVERSION 0 INSTALL_RPATH_USE_LINK_PATH ON)
keeping(options ${exported})
if(APPLE)
  write_exports(exports.txt "_" "\n_" "" ${exported})
  list(APPEND options "LINKER:-exported_symbols_list,${PROJECT_BINARY_DIR}/exports.txt,-dead_strip")
elseif(MINGW)
  write_exports(exports.def "EXPORTS\n" "\n" "" ${exported})
  list(APPEND options "${PROJECT_BINARY_DIR}/exports.def")
elseif(MSVC)
  set_target_properties(llvm_addrspaces_shared PROPERTIES ARCHIVE_OUTPUT_NAME llvm_addrspaces.dll)
else()
  write_exports(exports.map "{ global: " "; " "; local: *; };" ${exported})
  # Inside another LLVM some C++ symbols are missing. The library must load anyway, to say what is wrong.
  list(APPEND options "LINKER:--version-script=${PROJECT_BINARY_DIR}/exports.map" "LINKER:--gc-sections,-z,lazy,-z,undefs")
endif()
target_link_options(llvm_addrspaces_shared PRIVATE ${options})
target_link_libraries(llvm_addrspaces_shared PRIVATE "${cargo_archive}")

# With a static LLVM in it, the shared library would be of no use to a program that has its own.
set(llvm_is_static OFF)
if(llvm_libraries MATCHES "\\.a(;|$)" AND NOT llvm_libraries MATCHES "\\.dll\\.a")
  set(llvm_is_static ON)
endif()
if(WIN32 OR (is_top_level AND llvm_libraries AND NOT llvm_is_static))
  target_link_libraries(llvm_addrspaces_shared PRIVATE ${llvm_libraries})
elseif(APPLE)
  target_link_options(llvm_addrspaces_shared PRIVATE LINKER:-undefined,dynamic_lookup)
endif()
target_link_libraries(llvm_addrspaces_shared PRIVATE ${system_libraries})

keeping(embedding_options ${entry_points})
if(APPLE)
  list(APPEND embedding_options LINKER:-dead_strip)
elseif(MINGW)
  # A list of exports would turn off the host's automatic ones.
  write_exports(embedded.def "EXPORTS\n" "\n" "" ${entry_points})
  list(APPEND embedding_options "LINKER:--export-all-symbols,--exclude-libs,${archive_name}")
elseif(NOT MSVC)
  list(APPEND embedding_options LINKER:--gc-sections)
endif()

if(NOT is_top_level)
  set_target_properties(llvm_addrspaces_shared PROPERTIES EXCLUDE_FROM_ALL ON)
  add_library(llvm_addrspaces::shared ALIAS llvm_addrspaces_shared)
  llvm_addrspaces_define_targets(GLOBAL SHARED llvm_addrspaces_shared HEADERS "${PROJECT_SOURCE_DIR}/include" ARCHIVE "${static_file}"
    EXPORTS "${PROJECT_BINARY_DIR}/embedded.def" SYSTEM_LIBRARIES ${system_libraries} EMBEDDING_OPTIONS ${embedding_options}
    LLVM_HEADERS ${llvm_includes} LLVM_LIBRARIES ${llvm_libraries})
  add_dependencies(llvm_addrspaces::static llvm_addrspaces_archive)
endif()
