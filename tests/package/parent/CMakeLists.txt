# A project that builds Visviva as a part of itself, as FetchContent does, and likes fast math.
cmake_minimum_required(VERSION 3.22)
project(parent LANGUAGES CXX)

if(MSVC)
  add_compile_options(/fp:fast)
else()
  string(APPEND CMAKE_CXX_FLAGS " -ffast-math")
  add_compile_options(-fno-math-errno -funsafe-math-optimizations -ffinite-math-only)
endif()

foreach(package tomlplusplus nlohmann_json fmt CLI11 GTest rapidcheck)
  set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON)
endforeach()
add_subdirectory(${VISVIVA_SOURCE} visviva)

# One file with the library's options stands in for the library, which takes minutes to compile.
add_library(exact_math OBJECT exact_math.cpp)
get_target_property(options visviva::visviva COMPILE_OPTIONS)
set_target_properties(exact_math PROPERTIES COMPILE_OPTIONS "${options}")
target_include_directories(exact_math PRIVATE $<TARGET_PROPERTY:visviva::visviva,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_features(exact_math PRIVATE $<TARGET_PROPERTY:visviva::visviva,INTERFACE_COMPILE_FEATURES>)
