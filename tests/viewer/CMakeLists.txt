# Opens replays in Chromium. The tests are in viewer/tests.
add_executable(replay_samples replay_samples.cpp)
visviva_set_warnings(replay_samples)
target_link_libraries(replay_samples PRIVATE visviva_io)

set(playwright ${PROJECT_SOURCE_DIR}/viewer/node_modules/@playwright/test/cli.js)
find_program(VISVIVA_CHROMIUM NAMES chromium chromium-browser google-chrome)
if(NOT VISVIVA_BUILD_VIEWER OR NOT VISVIVA_NODE OR NOT VISVIVA_CHROMIUM OR NOT EXISTS ${playwright})
  message(STATUS "The browser tests are left out: they need the viewer, Chromium, and `npm ci` in viewer/")
  return()
endif()

add_test(NAME viewer/browser
  COMMAND ${CMAKE_COMMAND} -E env
    VISVIVA_PROGRAM=$<TARGET_FILE:visviva_cli> VISVIVA_SAMPLES=$<TARGET_FILE:replay_samples>
    VISVIVA_CHROMIUM=${VISVIVA_CHROMIUM} ${VISVIVA_NODE} ${playwright} test --output ${CMAKE_CURRENT_BINARY_DIR}/results
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/viewer)
