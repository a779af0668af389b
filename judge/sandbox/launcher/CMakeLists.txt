# Neither program here is sanitized: the launcher is static, and shares its memory with its children
# until they exec.
add_compile_options(-fno-sanitize=all)
add_link_options(-fno-sanitize=all)
include_directories(${PROJECT_SOURCE_DIR}/judge)

add_executable(compile-policy policy.cpp)
target_link_libraries(compile-policy PRIVATE dep::seccomp)
set_target_properties(compile-policy PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT filters.inc COMMAND compile-policy filters.inc DEPENDS compile-policy)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/policy\\.cpp$")
foreach(shared base/error base/fd base/files base/text base/units sandbox/protocol)
  list(APPEND sources ${PROJECT_SOURCE_DIR}/judge/${shared}.cpp)
endforeach()
add_executable(judge-launcher ${sources} filters.inc)
target_include_directories(judge-launcher PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(judge-launcher PRIVATE Boost::headers fmt::fmt-header-only Threads::Threads)
target_compile_options(judge-launcher PRIVATE -ffunction-sections)
target_link_options(judge-launcher PRIVATE -static -Wl,--gc-sections)
# A libstdc++ built for an older C library refers to threads only weakly, which links none in.
foreach(symbol pthread_create pthread_join pthread_once __pthread_key_create)
  target_link_options(judge-launcher PRIVATE -Wl,--undefined=${symbol})
endforeach()
# As one unit, since each would otherwise compile the whole of fmt.
set_target_properties(judge-launcher PROPERTIES UNITY_BUILD_BATCH_SIZE 0
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/judge)
