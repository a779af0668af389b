judge_module(base Boost::headers fmt::fmt Threads::Threads dep::archive dep::crypto dep::icu
             dep::yaml)

# Files in an `embedded` folder are compiled into the program.
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(FILTER embedded INCLUDE REGEX "/embedded/")
foreach(file IN LISTS embedded)
  judge_embed(${file})
endforeach()

judge_module(sandbox judge_base dep::seccomp)
add_subdirectory(sandbox/launcher)
add_dependencies(judge_sandbox judge-launcher)
judge_module(toolchain judge_sandbox dep::re2 nlohmann_json::nlohmann_json)
add_executable(judge-prebuilder toolchain/prebuilder/main.cpp)
target_link_libraries(judge-prebuilder PRIVATE judge_toolchain)
judge_module(problem judge_base dep::pugixml dep::re2 dep::toml)
judge_module(shapes judge_base)
judge_module(judging judge_toolchain judge_problem dep::sqlite nlohmann_json::nlohmann_json)
judge_module(testdata judge_judging judge_shapes)
judge_module(render judge_judging nlohmann_json::nlohmann_json dep::mustache dep::md4c)

set(engine judge_testdata judge_render)
judge_module(classroom ${engine})
judge_module(setting ${engine} dep::md4c)
judge_module(practice ${engine})
judge_module(server ${engine} judge_classroom judge_setting judge_practice Boost::url dep::sodium
             dep::ssl)
# The servers are programs of their own, since their libraries would slow the start of every
# command. So the command may include their headers, and links none of their code.
add_library(judge_server_headers INTERFACE)
set_target_properties(judge_server_headers PROPERTIES USABLE_MODULES server)
judge_module(cli judge_classroom judge_setting judge_practice judge_server_headers CLI11::CLI11)
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS
                            JUDGE_VERSION="${PROJECT_VERSION}")

add_executable(judge cli/main.cpp)
target_link_libraries(judge PRIVATE judge_cli)

add_executable(judge-listener server/listener/main.cpp)
target_link_libraries(judge-listener PRIVATE judge_server)
add_executable(judge-server server/serve/main.cpp)
target_link_libraries(judge-server PRIVATE judge_server)
set_target_properties(judge-listener judge-prebuilder judge-server PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/judge)
add_dependencies(judge judge-prebuilder)

# The build folder has the layout of an installation: the program finds the rest relative to itself.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/judge)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/problems ${PROJECT_BINARY_DIR}/share/judge/problems SYMBOLIC)
