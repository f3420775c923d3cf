# Links the core alone, so that it can be built for other processors and compilers. `dev` compares their outputs.
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/determinism/scene_hashes.cpp)
  add_executable(scene_hashes determinism/scene_hashes.cpp)
  visviva_use_internals(scene_hashes)
  target_include_directories(scene_hashes PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(scene_hashes PRIVATE visviva)
endif()

if(NOT VISVIVA_BUILD_TESTS)
  return()
endif()

find_package(GTest)
find_package(rapidcheck)
if(NOT GTest_FOUND OR NOT rapidcheck_FOUND)
  message(STATUS "The tests are left out: they need GoogleTest and RapidCheck")
  return()
endif()
include(GoogleTest)

function(visviva_set_test_options target)
  visviva_use_internals(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${target} PRIVATE GTest::gtest GTest::gmock rapidcheck ${visviva_io_dependencies})
  # A test takes far longer to optimize than to run.
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
  endif()
endfunction()

add_library(visviva_test_main OBJECT main.cpp)
visviva_set_test_options(visviva_test_main)

# The frameworks' headers are most of the time that a test takes to compile. Clang's precompiled headers hold
# timestamps, which defeat ccache.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(precompile ON)
  target_precompile_headers(visviva_test_main PRIVATE <gmock/gmock.h> <gtest/gtest.h> <rapidcheck.h>)
  target_compile_options(visviva_test_main PRIVATE -fpch-preprocess)
endif()

# Defines VISVIVA_SOURCE_DIR and VISVIVA_PROGRAM if a file of the folder mentions them. Elsewhere these absolute paths
# would only keep ccache from sharing objects between checkouts.
function(visviva_define_paths target folder)
  file(GLOB files ${folder}/*.cpp ${folder}/*.hpp support/*.hpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  foreach(file IN LISTS files)
    file(STRINGS ${file} lines REGEX "VISVIVA_(SOURCE_DIR|PROGRAM)")
    if(lines MATCHES "VISVIVA_SOURCE_DIR")
      target_compile_definitions(${target} PRIVATE VISVIVA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    endif()
    if(lines MATCHES "VISVIVA_PROGRAM")
      target_compile_definitions(${target} PRIVATE VISVIVA_PROGRAM="$<TARGET_FILE:visviva_cli>")
      add_dependencies(${target} visviva_cli)
    endif()
  endforeach()
endfunction()

# Each folder that holds *_test.cpp files is one program: tests/base makes base_tests.
file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM folders REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  string(REPLACE "/" "_" target ${folder}_tests)
  file(GLOB sources ${folder}/*_test.cpp)
  add_executable(${target} ${sources})
  visviva_set_test_options(${target})
  visviva_define_paths(${target} ${folder})
  if(precompile)
    target_precompile_headers(${target} REUSE_FROM visviva_test_main)
    target_compile_options(${target} PRIVATE -fpch-preprocess)
  endif()
  target_link_libraries(${target} PRIVATE visviva_test_main visviva $<TARGET_NAME_IF_EXISTS:visviva_io> ${visviva_qhull})
  gtest_discover_tests(${target} TEST_PREFIX ${folder}/ DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endforeach()

# The tests of the project's own scripts, by Python's unittest.
find_package(Python3 3.10 COMPONENTS Interpreter)
file(GLOB python_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} bench/*_test.py tools/*_test.py)
if(Python3_FOUND)
  foreach(file IN LISTS python_tests)
    add_test(NAME ${file} COMMAND Python3::Interpreter -m unittest tests/${file} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endforeach()
endif()

# A folder adds tests of any other kind in a CMakeLists.txt of its own.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
