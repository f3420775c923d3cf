# For packages that must work on a machine where none of the libraries is installed: wheels and NuGet packages.

function(visviva_note_license name file)
  get_property(known GLOBAL PROPERTY visviva_licenses)
  if(NOT name IN_LIST known)
    set_property(GLOBAL APPEND PROPERTY visviva_licenses ${name})
    set_property(GLOBAL PROPERTY visviva_license_of_${name} ${file})
  endif()
endfunction()

# Part of it may be compiled into ours, so its license is needed even if no file of it is carried.
function(visviva_note_installed_library target)
  string(REGEX REPLACE "::.*" "" package ${target})
  if(${package}_CONFIG)
    set_property(GLOBAL APPEND PROPERTY visviva_installed_packages ${${package}_CONFIG})
  endif()
endfunction()

# visviva_install_bundled_licenses(DESTINATION [COMPONENT NAME])
function(visviva_install_bundled_licenses destination)
  get_property(names GLOBAL PROPERTY visviva_licenses)
  foreach(name IN LISTS names)
    get_property(file GLOBAL PROPERTY visviva_license_of_${name})
    install(FILES ${file} DESTINATION ${destination} RENAME ${name}.txt ${ARGN})
  endforeach()
endfunction()

# visviva_carry_libraries(TARGETS ... LIBRARIES FOLDER LICENSES FOLDER RPATH PATH... COMPONENT NAME)
# Installs the shared libraries that the targets need, apart from the system's own, and all libraries' licenses.
# Each RPATH leads from where that target is installed to LIBRARIES.
function(visviva_carry_libraries)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "LIBRARIES;LICENSES;COMPONENT" "TARGETS;RPATH")
  visviva_install_bundled_licenses(${arg_LICENSES} COMPONENT ${arg_COMPONENT})
  if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    if(NOT VISVIVA_BUNDLE_LIBRARIES)
      message(WARNING "Shared libraries are carried only on Linux. Elsewhere use -DVISVIVA_BUNDLE_LIBRARIES=ON.")
    endif()
    return()
  endif()
  foreach(target path IN ZIP_LISTS arg_TARGETS arg_RPATH)
    set_property(TARGET ${target} PROPERTY INSTALL_RPATH "$ORIGIN/${path}")
    # Unlike the newer RUNPATH, RPATH also serves the libraries' own needs, so they are carried unchanged.
    set_property(TARGET ${target} APPEND PROPERTY LINK_OPTIONS LINKER:--disable-new-dtags LINKER:--exclude-libs,ALL)
    list(APPEND binaries $<TARGET_FILE:${target}>)
  endforeach()
  get_property(packages GLOBAL PROPERTY visviva_installed_packages)
  install(CODE "
    set(binaries [[${binaries}]])
    set(packages [[${packages}]])
    set(library_folder [[${arg_LIBRARIES}]])
    set(license_folder [[${arg_LICENSES}]])
    set(CMAKE_OBJDUMP [[${CMAKE_OBJDUMP}]])
    include([[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/carry-libraries-script.cmake]])" COMPONENT ${arg_COMPONENT})
endfunction()
