# By the python3 on the PATH, as the program does. Tests that need Dask, pyarrow or Pint skip themselves without them.
if(NOT Python3_FOUND OR WIN32)
  return()
endif()
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.py)
foreach(file IN LISTS files)
  add_test(NAME sweeps/${file}
    COMMAND ${CMAKE_COMMAND} -E env VISVIVA_TESTED=$<TARGET_FILE:visviva_cli> python3 -m unittest tests/sweeps/${file}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(sweeps/${file} PROPERTIES TIMEOUT 600)
endforeach()
