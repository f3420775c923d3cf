# Finds each library, or else builds a pinned release of it. Either way visviva_NAME names the target to link.
option(VISVIVA_BUNDLE_LIBRARIES "Download every library and link it statically, even one that is installed" OFF)

include(${CMAKE_CURRENT_LIST_DIR}/BundledLibraries.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/CarryLibraries.cmake)

# The arguments after the least version are the names that the package may give its target, the best first.
# A macro, since a function cannot enable a language.
macro(visviva_require name package least_version)
  unset(visviva_${name})
  if(NOT VISVIVA_BUNDLE_LIBRARIES)
    # Not find_package's own test of the version: some packages refuse whoever asks for an older major one.
    find_package(${package} QUIET)
    if(${package}_FOUND AND NOT (${package}_VERSION AND ${package}_VERSION VERSION_LESS ${least_version}))
      foreach(visviva_candidate ${ARGN})
        if(TARGET ${visviva_candidate})
          set(visviva_${name} ${visviva_candidate})
          break()
        endif()
      endforeach()
    endif()
  endif()
  if(visviva_${name})
    string(APPEND visviva_${visviva_part}_finds "find_dependency(${package})\n")
    visviva_note_installed_library(${visviva_${name}})
  else()
    enable_language(C)
    cmake_language(CALL visviva_bundle_${name})
    set(visviva_${name} visviva_bundled_${name})
    list(APPEND visviva_${visviva_part}_bundled ${visviva_${name}})
  endif()
endmacro()

find_package(Threads REQUIRED)

# For the install rules, each part has visviva_PART_finds and visviva_PART_bundled.
set(visviva_part core)
visviva_require(highway hwy 1.0.3 hwy::hwy)
visviva_require(qhull Qhull 8 Qhull::qhull_r Qhull::qhullstatic_r)

if(VISVIVA_BUILD_IO)
  set(visviva_part io)
  visviva_require(tomlplusplus tomlplusplus 3 tomlplusplus::tomlplusplus)
  visviva_require(nlohmann_json nlohmann_json 3.11 nlohmann_json::nlohmann_json)
  visviva_require(fmt fmt 9 fmt::fmt)
  visviva_require(zlib ZLIB 1.2 ZLIB::ZLIB)
  visviva_require(png PNG 1.6 PNG::PNG)
  visviva_require(assimp assimp 5.2 assimp::assimp)
  visviva_require(draco draco 1.5 draco::draco)
  visviva_require(tinyxml2 tinyxml2 9 tinyxml2::tinyxml2)
  visviva_require(zstd zstd 1.4 zstd::libzstd_shared zstd::libzstd_static)
  set(visviva_io_dependencies ${visviva_tomlplusplus} ${visviva_nlohmann_json} ${visviva_fmt})
  # Apart from those, which the tests use too.
  set(visviva_format_libraries
      ${visviva_assimp} ${visviva_png} ${visviva_zlib} ${visviva_draco} ${visviva_tinyxml2} ${visviva_zstd})
endif()

if(VISVIVA_BUILD_PROGRAM)
  set(visviva_part program)
  visviva_require(cli11 CLI11 2.1 CLI11::CLI11)
endif()
