include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/visviva)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/visviva TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
visviva_install_bundled_licenses(${CMAKE_INSTALL_DOCDIR}/licenses)

# Each library has an export of its own, so that a user of the core need not have the dependencies of io.
install(TARGETS visviva ${visviva_core_bundled} EXPORT visviva-targets)
install(EXPORT visviva-targets NAMESPACE visviva:: DESTINATION ${package_dir})
if(TARGET visviva_io)
  install(TARGETS visviva_io ${visviva_io_bundled} EXPORT visviva-io-targets)
  install(EXPORT visviva-io-targets NAMESPACE visviva:: DESTINATION ${package_dir})
endif()
if(TARGET visviva_c)
  install(TARGETS visviva_c EXPORT visviva-c-targets)
  install(EXPORT visviva-c-targets NAMESPACE visviva:: DESTINATION ${package_dir})
  # Relative paths, so that it works wherever it is moved to.
  file(RELATIVE_PATH pkg_config_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  file(RELATIVE_PATH pkg_config_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
  file(RELATIVE_PATH pkg_config_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(${CMAKE_CURRENT_LIST_DIR}/visviva.pc.in visviva.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/visviva.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
if(TARGET visviva_cli)
  install(TARGETS visviva_cli)
endif()

configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/visviva-config.cmake.in visviva-config.cmake
                              INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(visviva-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/visviva-config.cmake ${PROJECT_BINARY_DIR}/visviva-config-version.cmake
        DESTINATION ${package_dir})
