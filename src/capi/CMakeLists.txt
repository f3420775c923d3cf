# The C API: a shared library that holds the whole engine, and exports nothing else.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
if(NOT TARGET visviva_io)
  list(REMOVE_ITEM sources generated/io.cpp)
endif()

add_library(visviva_c SHARED ${sources})
add_library(visviva::c ALIAS visviva_c)
visviva_use_internals(visviva_c)
target_link_libraries(visviva_c PRIVATE visviva $<TARGET_NAME_IF_EXISTS:visviva_io>)
target_compile_definitions(visviva_c PRIVATE VV_BUILDING)
target_include_directories(visviva_c INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# Its users need no C++ compiler. Every release can stand in for those before it, so the soname never changes.
set_target_properties(visviva_c PROPERTIES
  EXPORT_NAME c
  INTERFACE_COMPILE_FEATURES c_std_99
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  VERSION 1.${PROJECT_VERSION}
  SOVERSION 1)

if(APPLE)
  target_link_options(visviva_c PRIVATE LINKER:-exported_symbol,_vv_*)
elseif(NOT WIN32)
  target_link_options(visviva_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
if(NOT MSVC)
  # Hundreds of small conversions, which are slow to optimize and gain little from it.
  target_compile_options(visviva_c PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
endif()
