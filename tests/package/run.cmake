# Configures and builds one of the outside projects in an empty folder.
function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE ${scratch})
file(WRITE ${scratch}/settings.cmake "set(CMAKE_PREFIX_PATH [[${scratch}/moved;${prefixes}]] CACHE STRING \"\")")
set(configure ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/${project} -B ${scratch}/build -G ${generator}
    -C ${scratch}/settings.cmake -DCMAKE_BUILD_TYPE=${config} -DCMAKE_CXX_COMPILER=${compiler} -DCMAKE_CXX_FLAGS=${flags})
set(build ${CMAKE_COMMAND} --build ${scratch}/build --config ${config} --parallel 1)

if(project STREQUAL "consumer")
  # The package must work wherever it is moved to.
  run(${CMAKE_COMMAND} --install ${visviva_build} --config ${config} --prefix ${scratch}/installed)
  file(RENAME ${scratch}/installed ${scratch}/moved)
  run(${configure} -DWITH_IO=${with_io})
  run(${build})
  run(${CMAKE_CTEST_COMMAND} --test-dir ${scratch}/build -C ${config} --output-on-failure --no-tests=error --quiet)
else()
  run(${configure} -DVISVIVA_SOURCE=${visviva_source})
  run(${build} --target exact_math)
endif()
file(REMOVE_RECURSE ${scratch})
