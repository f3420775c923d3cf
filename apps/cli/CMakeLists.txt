file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(NOT sources)
  return()
endif()

add_executable(visviva_cli ${sources})
set_target_properties(visviva_cli PROPERTIES OUTPUT_NAME visviva)
visviva_use_internals(visviva_cli)
target_include_directories(visviva_cli PRIVATE ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(visviva_cli PRIVATE
  visviva $<TARGET_NAME_IF_EXISTS:visviva_io> ${visviva_cli11} ${visviva_fmt} ${visviva_nlohmann_json})
