# Builds accuracy_<engine> for Visviva and for each other engine that bench/CMakeLists.txt found.
add_library(accuracy_cases STATIC free_motion.cpp friction.cpp impacts.cpp mechanisms.cpp seams.cpp stacks.cpp trial.cpp)
visviva_set_warnings(accuracy_cases)
target_include_directories(accuracy_cases PUBLIC ${PROJECT_SOURCE_DIR}/bench)

set(columns "")
macro(add_column name title)
  add_executable(accuracy_${name} adapters/${name}.cpp)
  visviva_set_warnings(accuracy_${name})
  target_link_libraries(accuracy_${name} PRIVATE accuracy_cases ${ARGN})
  string(APPEND columns "${title}\t$<TARGET_FILE:accuracy_${name}>\n")
endmacro()

add_column(visviva Visviva visviva)

if(box3d_FOUND)
  add_column(box3d Box3D box3d::box3d)
endif()

if(Jolt_FOUND)
  add_column(jolt Jolt Jolt::Jolt)
  target_compile_options(accuracy_jolt PRIVATE -fno-rtti -fno-exceptions)
endif()

if(BULLET_FOUND)
  add_column(bullet Bullet ${BULLET_LIBRARIES})
  target_include_directories(accuracy_bullet SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
endif()

# table.py runs these, and no program left over from an earlier build.
file(GENERATE OUTPUT columns.txt CONTENT "${columns}")
