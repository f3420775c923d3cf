# A test encodes a mesh. Khronos's validator is run by viewer/tests/gltf.spec.ts.
target_link_libraries(gltf_tests PRIVATE ${visviva_draco})
