# The native part of the NuGet package. `dotnet pack` installs the component `dotnet`, and packs what it finds.
# An archive cannot hold links, so the library has the one name that .NET asks for.
set_property(TARGET visviva_c PROPERTY VERSION)
set_property(TARGET visviva_c PROPERTY SOVERSION)
install(TARGETS visviva_c LIBRARY DESTINATION native COMPONENT dotnet RUNTIME DESTINATION native COMPONENT dotnet)
visviva_carry_libraries(TARGETS visviva_c LIBRARIES native LICENSES licenses RPATH . COMPONENT dotnet)
