# judge_module(<name> <libraries>...) makes the library judge_<name> of the sources in judge/<name>.
# A folder named `launcher` or a file named `main.cpp` holds a program, and is left out.
# Its files may include only the modules among <libraries>, and those that they may.
function(judge_module name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/sandbox/launcher/|/main\\.cpp$")
  add_library(judge_${name} STATIC ${sources})
  # A unity build makes one unit of each folder.
  set_target_properties(judge_${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder)
    string(REPLACE "/" "_" group ${folder})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  target_include_directories(judge_${name} PUBLIC ${PROJECT_SOURCE_DIR}/judge
                                                  ${PROJECT_BINARY_DIR}/embedded)
  target_link_libraries(judge_${name} PUBLIC ${ARGN})

  set(usable ${name})
  list(FILTER ARGN INCLUDE REGEX "^judge_")
  foreach(library IN LISTS ARGN)
    get_target_property(theirs ${library} USABLE_MODULES)
    list(APPEND usable ${theirs})
  endforeach()
  list(REMOVE_DUPLICATES usable)
  set_target_properties(judge_${name} PROPERTIES USABLE_MODULES "${usable}")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.hpp)
  set(check ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
  add_custom_command(
    OUTPUT ${name}.includes-checked
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/${name} "-DUSABLE=${usable}" -P ${check}
    COMMAND ${CMAKE_COMMAND} -E touch ${name}.includes-checked
    DEPENDS ${files} ${check}
    COMMENT "Checking the includes of ${name}"
    VERBATIM)
  target_sources(judge_${name} PRIVATE ${name}.includes-checked)
endfunction()

# judge_embed(<file>) turns judge/<file> into a string literal, for use as
#   constexpr std::string_view text =
#   #include "<file>.inc"
#       ;
function(judge_embed file)
  set(source ${PROJECT_SOURCE_DIR}/judge/${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} content)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${file}.inc
       CONTENT "R\"embedded(@content@)embedded\"\n" @ONLY)
endfunction()
