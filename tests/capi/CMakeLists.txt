target_link_libraries(capi_tests PRIVATE visviva_c)

if(Python3_FOUND AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_test(NAME capi/exports_test.py COMMAND Python3::Interpreter -m unittest tests/capi/exports_test.py
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(capi/exports_test.py PROPERTIES ENVIRONMENT VISVIVA_C_LIBRARY=$<TARGET_FILE:visviva_c>)
endif()
