// Makes a submission build and start with our one command a language, as it did with its author's
// editor, search paths and file system. Lines keep their numbers.
#pragma once

#include <set>

#include "toolchain/unit.hpp"

namespace judge {

/// Points each #include of a C or C++ unit at the file that it means. One of the names in
/// `submit` may be written with another ending, which its author's file had.
void resolve_includes(Unit& unit, const Words& submit);

/// The files that those lines, in quotes, then name.
std::set<std::string> included_files(const Unit& unit);

/// Gives the functions in the C files of a C++ unit their C names, if the unit declares any so.
void link_c_files_as_c(Unit& unit, const Words& c_files);

/// Renames the main functions of a C or C++ unit, other than the request's entry point's. If a file
/// that is not among `own_names` has one, then that is the one to stay.
void keep_one_main(Unit& unit, const Words& own_names, const BuildRequest& request);

/// Moves the author's Java classes out of the one package that their editor put them in, if the
/// teacher's are in none and so could neither use them nor be used. Returns that package as in
/// JavaOutline, or else nothing.
std::string leave_package(Unit& unit, const Words& own_names, const std::optional<Driver>& driver);

/// If a Python unit needs more on its search path than its entry's folder, or is a package, gives
/// it an entry that sees to that.
void start_within_packages(Unit& unit);

/// Copies the author's data files to the relative paths by which the code opens them.
void place_data_files(Unit& unit, const Words& own_names);

}  // namespace judge
