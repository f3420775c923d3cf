# What the Python package holds besides its modules: the program and, in a wheel, the libraries and their licenses.
install(TARGETS visviva_cli RUNTIME DESTINATION visviva/bin COMPONENT python EXCLUDE_FROM_ALL)

# So that sweeps work from the build tree's package too.
add_custom_target(visviva_python_program ALL
  COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/python/visviva/bin
  COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:visviva_cli> ${PROJECT_BINARY_DIR}/python/visviva/bin
  COMMENT "Copying the program into the Python package"
  VERBATIM)

if(SKBUILD)
  file(GLOB license ${nanobind_DIR}/../../nanobind-*.dist-info/licenses/LICENSE)
  if(license)
    visviva_note_license(nanobind ${license})
  endif()
  # nanobind's hash table has its license only at the top of its headers.
  file(GLOB header ${nanobind_DIR}/../ext/robin_map/include/tsl/robin_map.h)
  if(header)
    file(READ ${header} text)
    string(REGEX REPLACE "\\*/.*" "*/\n" text "${text}")
    file(WRITE ${PROJECT_BINARY_DIR}/robin_map.txt "${text}")
    visviva_note_license(robin_map ${PROJECT_BINARY_DIR}/robin_map.txt)
  endif()
  visviva_carry_libraries(TARGETS visviva_python visviva_cli RPATH lib ../lib
    LIBRARIES visviva/lib LICENSES visviva/licenses COMPONENT python)
endif()
