function(visviva_add_library target export_name)
  add_library(${target} ${ARGN})
  add_library(visviva::${export_name} ALIAS ${target})
  visviva_use_internals(${target})
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${export_name}
    POSITION_INDEPENDENT_CODE ON
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    WINDOWS_EXPORT_ALL_SYMBOLS ON)
  # Without this, g++ inlines no exported function in position-independent code.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endfunction()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
set(io_sources ${core_sources})
list(FILTER core_sources EXCLUDE REGEX "^(io|capi)/")
list(FILTER io_sources INCLUDE REGEX "^io/")

visviva_add_library(visviva visviva ${core_sources})
target_link_libraries(visviva PRIVATE ${visviva_qhull})

# g++ clears and copies small structs with string instructions, which take longer to start than a triangle to test.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(hot_sources ${core_sources})
  list(FILTER hot_sources INCLUDE REGEX "^collision/|queries|contact_finder")
  set(strategy vector_loop:512:noalign,libcall:-1:noalign)
  set_source_files_properties(${hot_sources} PROPERTIES
    COMPILE_OPTIONS "-mmemset-strategy=${strategy};-mmemcpy-strategy=${strategy}")
endif()

if(VISVIVA_BUILD_IO AND io_sources)
  visviva_add_library(visviva_io io ${io_sources})
  target_link_libraries(visviva_io PUBLIC visviva PRIVATE ${visviva_io_dependencies} ${visviva_format_libraries})
  # These walk long lists of members, which are slow to optimize and gain little from it.
  if(NOT MSVC)
    list(FILTER io_sources INCLUDE REGEX "^io/snapshot/")
    list(FILTER io_sources EXCLUDE REGEX "cbor|values")
    set_source_files_properties(${io_sources} PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O1>)
  endif()
  if(VISVIVA_BUILD_VIEWER)
    include(${PROJECT_SOURCE_DIR}/cmake/Viewer.cmake)
  endif()
endif()

if(VISVIVA_BUILD_C)
  add_subdirectory(capi)
endif()
