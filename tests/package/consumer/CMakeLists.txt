# A project that uses the installed package.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)
enable_testing()

find_package(visviva 0.1 REQUIRED)
if(TARGET fmt::fmt OR TARGET tomlplusplus::tomlplusplus OR TARGET nlohmann_json::nlohmann_json)
  message(FATAL_ERROR "The core must not need the dependencies of io")
endif()

# The installed headers must compile with nothing but each other.
get_target_property(include_dir visviva::visviva INTERFACE_INCLUDE_DIRECTORIES)
file(GLOB headers RELATIVE ${include_dir} ${include_dir}/visviva/*.hpp)
list(TRANSFORM headers REPLACE ".+" "#include <\\0>\n")
file(WRITE ${PROJECT_BINARY_DIR}/headers.cpp ${headers})

# Linking all of a library shows that the package names every dependency.
function(link_whole target library)
  if(CMAKE_VERSION VERSION_LESS 3.24)
    target_link_libraries(${target} PRIVATE ${library})
  else()
    target_link_libraries(${target} PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,${library}>)
  endif()
endfunction()

add_executable(consumer main.cpp)
link_whole(consumer visviva::visviva)
add_test(NAME consumer COMMAND consumer)

# A game's plug-in needs position-independent code.
add_library(plugin MODULE ${PROJECT_BINARY_DIR}/headers.cpp)
link_whole(plugin visviva::visviva)

if(WITH_IO)
  find_package(visviva REQUIRED COMPONENTS io)
  add_executable(io_consumer main.cpp)
  link_whole(io_consumer visviva::io)
  add_test(NAME io_consumer COMMAND io_consumer)
endif()
