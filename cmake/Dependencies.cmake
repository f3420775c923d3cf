find_package(Threads REQUIRED)
find_package(hwy 1.0.3 REQUIRED)
find_package(Qhull REQUIRED)

# A static build of Qhull gives its reentrant library another name.
if(TARGET Qhull::qhull_r)
  set(visviva_qhull Qhull::qhull_r)
else()
  set(visviva_qhull Qhull::qhullstatic_r)
endif()

if(VISVIVA_BUILD_IO)
  find_package(tomlplusplus REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(fmt REQUIRED)
  find_package(assimp REQUIRED)
  find_package(PNG REQUIRED)
  find_package(ZLIB REQUIRED)
  find_package(draco REQUIRED)
  find_package(tinyxml2 REQUIRED)
  find_package(zstd REQUIRED)
  set(visviva_io_dependencies tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json fmt::fmt)
  # Apart from those, which the tests use too.
  set(visviva_format_libraries assimp::assimp PNG::PNG ZLIB::ZLIB draco::draco tinyxml2::tinyxml2
      $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
endif()

if(VISVIVA_BUILD_PROGRAM)
  find_package(CLI11 REQUIRED)
endif()
