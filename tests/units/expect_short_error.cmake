# Fails unless each of COMPILERS refuses SOURCE with a first error that is short and contains all of WORDS.
set(max_length 240)
set(ENV{LC_ALL} C)

foreach(compiler IN LISTS COMPILERS)
  execute_process(COMMAND ${compiler} -std=c++20 -fsyntax-only -I${INCLUDE} ${SOURCE}
                  RESULT_VARIABLE status ERROR_VARIABLE output)
  if(status EQUAL 0 OR NOT output MATCHES "error: ([^\n]*)")
    message(SEND_ERROR "${compiler} gave no error for ${SOURCE}\n${output}")
    continue()
  endif()
  set(error "${CMAKE_MATCH_1}")
  message(STATUS "${compiler}: ${error}")

  string(LENGTH "${error}" length)
  if(length GREATER max_length)
    message(SEND_ERROR "The error has ${length} characters, more than ${max_length}")
  endif()
  foreach(word IN LISTS WORDS)
    if(NOT error MATCHES "${word}")
      message(SEND_ERROR "The error does not say \"${word}\"")
    endif()
  endforeach()
endforeach()
