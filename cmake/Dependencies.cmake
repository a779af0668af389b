# Third-party libraries, all from the system. Nothing is downloaded.
find_package(Threads REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
# One header, with neither a CMake nor a pkg-config file.
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)
add_library(dep::mustache INTERFACE IMPORTED GLOBAL)
target_include_directories(dep::mustache INTERFACE ${MUSTACHE_INCLUDE_DIR})

# Defines dep::<name> from a pkg-config package. Each shared library costs start-up time on every
# command, so the static archives named after STATIC are linked instead when all are installed.
function(judge_dependency name package)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" STATIC)
  pkg_check_modules(${name} REQUIRED QUIET ${package})
  set(libraries "")
  foreach(archive IN LISTS arg_STATIC)
    find_library(JUDGE_ARCHIVE_${archive} lib${archive}.a PATHS ${${name}_LIBDIR} NO_DEFAULT_PATH)
    if(NOT JUDGE_ARCHIVE_${archive})
      set(libraries "")
      break()
    endif()
    list(APPEND libraries ${JUDGE_ARCHIVE_${archive}})
  endforeach()
  if(NOT libraries)
    set(libraries ${${name}_LINK_LIBRARIES})
  endif()
  add_library(dep::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(dep::${name} INTERFACE ${${name}_INCLUDE_DIRS})
  target_link_libraries(dep::${name} INTERFACE ${libraries})
endfunction()

judge_dependency(archive libarchive STATIC archive z bz2 lzma zstd lz4 nettle acl)
judge_dependency(crypto libcrypto STATIC crypto)
# Normalising and case folding need none of its data, which the linker then drops.
judge_dependency(icu icu-uc STATIC icuuc icudata)
judge_dependency(md4c md4c STATIC md4c)
judge_dependency(httplib cpp-httplib)
# The layout of its classes depends on the definitions that it was built with.
target_compile_options(dep::httplib INTERFACE ${httplib_CFLAGS_OTHER})
judge_dependency(pugixml pugixml STATIC pugixml)
judge_dependency(seccomp libseccomp STATIC seccomp)
judge_dependency(sqlite sqlite3 STATIC sqlite3)
judge_dependency(yaml yaml-cpp STATIC yaml-cpp)
# The static zip writer shares an object file with a table of all formats, which needs libxml2
# unless the linker drops it.
target_link_options(dep::archive INTERFACE -Wl,--gc-sections)
