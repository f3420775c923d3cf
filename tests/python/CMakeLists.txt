if(NOT TARGET visviva_python)
  return()
endif()

find_package(Python REQUIRED COMPONENTS Interpreter)
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.py)
foreach(file IN LISTS files)
  add_test(NAME python/${file}
    COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_BINARY_DIR}/python VISVIVA_TESTED=$<TARGET_FILE:visviva_cli>
      ${Python_EXECUTABLE} -m pytest -q -Werror -p no:cacheprovider tests/python/${file}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(python/${file} PROPERTIES TIMEOUT 600)
endforeach()
