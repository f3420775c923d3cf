target_sources(bench_tests PRIVATE ${PROJECT_SOURCE_DIR}/bench/figures.cpp ${PROJECT_SOURCE_DIR}/bench/scene.cpp)
target_include_directories(bench_tests PRIVATE ${PROJECT_SOURCE_DIR}/bench)
