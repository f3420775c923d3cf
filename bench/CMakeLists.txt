# Builds speed_<engine> for Visviva and for each other engine that is installed where CMAKE_PREFIX_PATH says.
add_library(bench_harness STATIC figures.cpp scene.cpp)
visviva_set_warnings(bench_harness)
target_include_directories(bench_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(bench_harness PUBLIC Threads::Threads)

set(programs "")
macro(add_adapter name source)
  add_executable(speed_${name} adapters/${source})
  visviva_set_warnings(speed_${name})
  target_link_libraries(speed_${name} PRIVATE bench_harness ${ARGN})
  string(APPEND programs "$<TARGET_FILE:speed_${name}>\n")
endmacro()

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/adapters/visviva.cpp)
  add_adapter(visviva visviva.cpp visviva)
endif()

add_executable(speed_points points.cpp)
visviva_set_warnings(speed_points)
target_link_libraries(speed_points PRIVATE visviva)

find_package(box3d QUIET)
if(box3d_FOUND)
  add_adapter(box3d box3d.cpp box3d::box3d)
endif()

find_package(Jolt QUIET)
if(Jolt_FOUND)
  # Jolt chooses its macros by our configuration, but they must be those of the one that it was built in.
  get_target_property(configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
  if("DISTRIBUTION" IN_LIST configurations)
    get_target_property(macros Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    string(REGEX REPLACE "\\$<CONFIG:[^>]*Distribution[^>]*>" 1 macros "${macros}")
    string(REGEX REPLACE "\\$<CONFIG:[^>]*>" 0 macros "${macros}")
    set_target_properties(Jolt::Jolt PROPERTIES
      INTERFACE_COMPILE_DEFINITIONS "${macros}" MAP_IMPORTED_CONFIG_RELEASE Distribution)
  endif()
  add_adapter(jolt jolt.cpp Jolt::Jolt)
  target_compile_options(speed_jolt PRIVATE -fno-rtti -fno-exceptions -flto=auto)
  target_link_options(speed_jolt PRIVATE -flto=auto)
endif()

find_package(Bullet QUIET)
if(BULLET_FOUND)
  add_adapter(bullet bullet.cpp ${BULLET_LIBRARIES})
  target_include_directories(speed_bullet SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
endif()

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(ODE QUIET IMPORTED_TARGET ode)
endif()
if(ODE_FOUND)
  add_adapter(ode ode.cpp PkgConfig::ODE)
endif()

# PhysX installs no package file, so look for its header and static libraries.
find_path(PHYSX_INCLUDE_DIR PxPhysicsAPI.h)
set(physx_libraries "")
foreach(part Extensions "" PvdSDK Cooking Common Foundation)
  find_library(PHYSX${part}_LIBRARY PhysX${part}_static_64 PATH_SUFFIXES bin/linux.x86_64/release)
  list(APPEND physx_libraries ${PHYSX${part}_LIBRARY})
endforeach()
if(PHYSX_INCLUDE_DIR AND NOT physx_libraries MATCHES NOTFOUND)
  foreach(name physx_pgs physx_tgs)
    add_adapter(${name} physx.cpp ${physx_libraries} ${CMAKE_DL_LIBS})
    target_include_directories(speed_${name} SYSTEM PRIVATE ${PHYSX_INCLUDE_DIR})
  endforeach()
  target_compile_definitions(speed_physx_tgs PRIVATE SPEED_TGS)
endif()

find_program(LAMMPS_PROGRAM lmp)
if(LAMMPS_PROGRAM)
  string(APPEND programs "${CMAKE_CURRENT_SOURCE_DIR}/adapters/lammps.py\n")
endif()

# compare.py runs these, and no program left over from an earlier build.
file(GENERATE OUTPUT programs.txt CONTENT "${programs}")

add_subdirectory(accuracy)
