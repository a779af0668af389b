// What the names in a Java or Kotlin file mean for building and starting it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge {

struct JavaOutline {
  /// With a dot after it. Empty for the default one.
  std::string package;
  /// Those at the top level.
  std::vector<std::string> types;
  /// javac wants the file to be named after it. Empty if there is none.
  std::string public_class;
  /// The classes with a main method, as the JVM names them: "pack.Outer$Inner".
  std::vector<std::string> main_classes;
};

JavaOutline outline_java(std::string_view text);

/// The class that holds the file's main function; empty if it has none.
std::string kotlin_main_class(std::string_view file_stem, std::string_view text);

}  // namespace judge
