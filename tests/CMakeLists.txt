find_package(GTest REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

# Optimising the tests would take longer than running them.
add_compile_options(-O0)
# A precompiled header would defeat a compiler cache such as ccache.
if(CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC judge_cli judge_server GTest::gmock
                                          ${RAPIDCHECK_LIBRARY})

target_precompile_headers(test_support PRIVATE <filesystem> <fmt/format.h> <gmock/gmock.h>
                          <nlohmann/json.hpp>)

# The folders mirror judge/. Each with files named *_test.cpp is one program,
# build/bin/<folder>_tests.
file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM folders REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  cmake_path(GET folder FILENAME name)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE test_support)
  target_precompile_headers(${name}_tests REUSE_FROM test_support)
  add_dependencies(${name}_tests judge judge-listener judge-server)
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" TIMEOUT 600)
endforeach()
# The longest start first, so that the last to finish does not run alone.
set_tests_properties(containment warm_start PROPERTIES COST 1000)

# The literal simulation that the solvers are held against is too slow unoptimised.
target_link_libraries(reference_tests PRIVATE fire_reference)
target_compile_options(reference_tests PRIVATE -O1)
set_target_properties(reference_tests PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
