# A project in C alone, which finds the installed library in both ways.
cmake_minimum_required(VERSION 3.22)
project(c_consumer LANGUAGES C)

find_package(visviva 0.1 REQUIRED COMPONENTS c)
if(TARGET hwy::hwy)
  message(FATAL_ERROR "The C library must not need the dependencies of the others")
endif()
add_executable(by_package main.c)
target_link_libraries(by_package PRIVATE visviva::c)

find_package(PkgConfig REQUIRED)
pkg_check_modules(found REQUIRED IMPORTED_TARGET visviva)
add_executable(by_pkg_config main.c)
target_link_libraries(by_pkg_config PRIVATE PkgConfig::found)
set_target_properties(by_package by_pkg_config PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF RUNTIME_OUTPUT_DIRECTORY $<1:bin>)
