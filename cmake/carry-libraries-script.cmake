# Runs while installing: see visviva_carry_libraries.
cmake_policy(VERSION 3.22)

# Every Linux has these, by the rules of manylinux, and a second copy in a process would do harm.
set(of_the_system "^(ld-linux.*|ld-musl.*|lib(c|m|dl|rt|pthread|util|mvec|atomic|gcc_s|stdc\\+\\+|z))\\.so")
file(GET_RUNTIME_DEPENDENCIES MODULES ${binaries} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES ${of_the_system} "^libpython")

foreach(library IN LISTS libraries)
  # One file under the name that it is asked for by: an archive cannot hold links.
  file(REAL_PATH ${library} real)
  cmake_path(GET library FILENAME name)
  file(INSTALL ${real} DESTINATION ${CMAKE_INSTALL_PREFIX}/${library_folder} RENAME ${name})
  list(APPEND packages ${real})
endforeach()

# Sets `name` and `licenses` for the system package that a file belongs to.
function(find_licenses file)
  set(quietly OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  # Debian's database may know a file of /usr/lib as one of /lib.
  string(REGEX REPLACE "^/usr/lib/" "/lib/" alias ${file})
  execute_process(COMMAND dpkg-query --search ${file} ${alias} OUTPUT_VARIABLE debian ${quietly})
  execute_process(COMMAND rpm --query --queryformat %{NAME} --file ${file} OUTPUT_VARIABLE fedora ${quietly})
  execute_process(COMMAND pacman --query --owns --quiet ${file} OUTPUT_VARIABLE arch ${quietly})
  string(REGEX MATCH "^[^:, ]+" name "${debian}${fedora}${arch}")
  set(licenses)
  if(name)
    string(REGEX REPLACE "-devel$" "" name ${name})
    file(GLOB licenses /usr/share/doc/${name}/copyright /usr/share/licenses/${name}/*)
  endif()
  set(name ${name} PARENT_SCOPE)
  set(licenses ${licenses} PARENT_SCOPE)
endfunction()

foreach(file IN LISTS packages)
  find_licenses(${file})
  if(NOT licenses)
    message(WARNING "No license was found for ${file}. To pass this package on, add it, or build with "
                    "-DVISVIVA_BUNDLE_LIBRARIES=ON.")
  endif()
  foreach(license IN LISTS licenses)
    file(REAL_PATH ${license} license)
    file(INSTALL ${license} DESTINATION ${CMAKE_INSTALL_PREFIX}/${license_folder}/${name})
    # Debian's files refer to the long licenses instead of quoting them.
    file(READ ${license} text)
    string(REGEX MATCHALL "/usr/share/common-licenses/(Apache|MPL|CC0)-[0-9]\\.[0-9]" quoted "${text}")
    file(INSTALL ${quoted} DESTINATION ${CMAKE_INSTALL_PREFIX}/${license_folder}/${name})
  endforeach()
endforeach()
