# `cmake --install` and the .deb. The program finds the rest relative to itself, so the folders
# beneath the prefix are fixed and an installation can be moved.
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
install(TARGETS judge fire-reference DESTINATION bin)
install(DIRECTORY ${PROJECT_BINARY_DIR}/libexec/judge DESTINATION libexec
        FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
                         WORLD_EXECUTE)
install(CODE "set(problems \"${PROJECT_SOURCE_DIR}/problems\")")
install(SCRIPT cmake/InstallProblems.cmake)
install(DIRECTORY examples schemas DESTINATION share/judge)
install(DIRECTORY docs DESTINATION share/doc/judge)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/judge)
install(FILES LICENSE DESTINATION share/doc/judge RENAME copyright)

# judge_install_printed(<path> <arguments>...) installs what `judge <arguments>` prints.
function(judge_install_printed path)
  cmake_path(GET path FILENAME name)
  cmake_path(GET path PARENT_PATH folder)
  set(file ${PROJECT_BINARY_DIR}/printed/${name})
  add_custom_command(OUTPUT ${file} COMMAND judge ${ARGN} > ${file} DEPENDS judge VERBATIM)
  add_custom_target(printed_${name} ALL DEPENDS ${file})
  install(FILES ${file} DESTINATION ${folder})
endfunction()

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/printed)
judge_install_printed(share/bash-completion/completions/judge completion bash)
judge_install_printed(share/zsh/vendor-completions/_judge completion zsh)
judge_install_printed(share/man/man1/judge.1 manual)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The judge project")
set(CPACK_PACKAGE_DESCRIPTION
    "Judges programs against test data in a sandbox that needs no root, grades a
class, and generates, verifies and exports ICPC problem packages.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS ${CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
# Shared libraries are added to these by dpkg-shlibdeps. The bundled problems need both.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ (>= 4:12), python3")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "default-jdk-headless, libjs-codemirror, libjs-katex, mold")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "pypy3, rustc, golang-go, kotlin, nodejs, mono-mcs, make, \
python3-pytest, junit4, junit5, libgtest-dev, libgmock-dev, catch2, pandoc, poppler-utils, \
texlive-latex-base, texlive-fonts-recommended, fonts-liberation, librsvg2-bin")
include(CPack)
