# The package `visviva`. The build tree has it in python/, and the component `python` installs it.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_hint OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(nanobind CONFIG REQUIRED HINTS ${nanobind_hint})

set(package ${PROJECT_BINARY_DIR}/python/visviva)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp generated/*.cpp)
nanobind_add_module(visviva_python NB_SUPPRESS_WARNINGS NB_DOMAIN visviva ${sources} ${PROJECT_SOURCE_DIR}/src/capi/extras.cpp)
visviva_use_internals(visviva_python)
target_include_directories(visviva_python PRIVATE src)
target_link_libraries(visviva_python PRIVATE visviva_io)
# Every compiler can tell the offsets of a struct with no virtual base.
target_compile_options(visviva_python PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Wno-invalid-offsetof>)
# $<1:> keeps generators of several configurations from adding a folder.
set_target_properties(visviva_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY $<1:${package}>)
install(TARGETS visviva_python LIBRARY DESTINATION visviva COMPONENT python EXCLUDE_FROM_ALL)

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/visviva
  visviva/*.py visviva/*.pyi visviva/py.typed)
set(copies "")
foreach(script IN LISTS scripts)
  set(original ${CMAKE_CURRENT_SOURCE_DIR}/visviva/${script})
  add_custom_command(OUTPUT ${package}/${script} DEPENDS ${original} COMMENT "Copying visviva/${script}"
    COMMAND ${CMAKE_COMMAND} -E copy ${original} ${package}/${script})
  list(APPEND copies ${package}/${script})
  cmake_path(GET script PARENT_PATH folder)
  install(FILES ${original} DESTINATION visviva/${folder} COMPONENT python EXCLUDE_FROM_ALL)
endforeach()
add_custom_target(visviva_python_scripts DEPENDS ${copies})
add_dependencies(visviva_python visviva_python_scripts)
