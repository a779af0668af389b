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
judge_module(problem judge_base dep::pugixml)
judge_module(toolchain judge_sandbox)
judge_module(grading judge_toolchain judge_problem nlohmann_json::nlohmann_json)
judge_module(workflow judge_grading dep::md4c dep::sqlite)
judge_module(report judge_workflow)
judge_module(cli judge_report CLI11::CLI11)
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS
                            JUDGE_VERSION="${PROJECT_VERSION}")

add_executable(judge cli/main.cpp)
target_link_libraries(judge PRIVATE judge_cli)

add_executable(judge-listener cli/listener/main.cpp)
target_link_libraries(judge-listener PRIVATE judge_report dep::httplib)
set_target_properties(judge-listener PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                      ${PROJECT_BINARY_DIR}/libexec/judge)
add_dependencies(judge judge-listener)

# The build folder has the layout of an installation: the program finds the rest relative to itself.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/judge)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/problems ${PROJECT_BINARY_DIR}/share/judge/problems SYMBOLIC)
