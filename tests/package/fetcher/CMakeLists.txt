# A project that takes Visviva from a git URL. `./dev packages` builds it.
cmake_minimum_required(VERSION 3.22)
project(fetcher LANGUAGES CXX)

include(FetchContent)
set(VISVIVA_BUILD_IO ON)
FetchContent_Declare(visviva GIT_REPOSITORY ${VISVIVA_URL} GIT_TAG ${VISVIVA_COMMIT})
FetchContent_MakeAvailable(visviva)

add_executable(fetcher main.cpp)
target_link_libraries(fetcher PRIVATE visviva::io)
