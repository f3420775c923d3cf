# Uses the library from outside, in the ways that a project can.
foreach(project consumer c_consumer parent)
  add_test(NAME package/${project} COMMAND ${CMAKE_COMMAND}
    -Dproject=${project} -Dvisviva_source=${PROJECT_SOURCE_DIR} -Dvisviva_build=${PROJECT_BINARY_DIR}
    -Dscratch=${CMAKE_CURRENT_BINARY_DIR}/${project} -Dconfig=$<CONFIG> -Dgenerator=${CMAKE_GENERATOR}
    -Dcompiler=${CMAKE_CXX_COMPILER} -Dflags=${CMAKE_CXX_FLAGS} "-Dprefixes=${CMAKE_PREFIX_PATH}"
    -Dwith_io=$<TARGET_EXISTS:visviva_io> -P ${CMAKE_CURRENT_SOURCE_DIR}/run.cmake)
endforeach()

# Never built: it tells clang-tidy how these files compile.
add_library(package_sources OBJECT EXCLUDE_FROM_ALL consumer/main.cpp fetcher/main.cpp parent/exact_math.cpp)
visviva_set_warnings(package_sources)
target_link_libraries(package_sources PRIVATE visviva)
add_library(package_c_sources OBJECT EXCLUDE_FROM_ALL c_consumer/main.c)
target_link_libraries(package_c_sources PRIVATE visviva::c)
