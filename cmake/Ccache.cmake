# Compiles through ccache, if it is installed, in such a way that checkouts in different folders share their objects.
option(VISVIVA_USE_CCACHE "Compile through ccache if it is installed" OFF)

if(VISVIVA_USE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  find_program(VISVIVA_CCACHE ccache)
  if(VISVIVA_CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
        CCACHE_SLOPPINESS=pch_defines,time_macros ${VISVIVA_CCACHE})
    set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
  endif()
endif()
