// What `judge serve` hands to judge-server. That is a program of its own because its libraries
// would slow the start of every other command.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "judging/engine.hpp"

namespace judge {

struct ServeOptions {
  std::string folder;
  std::optional<std::string> roster;
  /// A past contest's event feed.
  std::optional<std::string> replay;
  std::optional<std::string> data;
  std::optional<std::string> host;
  std::optional<std::uint16_t> port;
  /// Where browsers find it, if a proxy or another name stands in between.
  std::optional<std::string> url;
  std::optional<std::string> certificate;
  std::optional<std::string> key;
  bool allows_plain_http = false;
  bool resets_teacher = false;
  bool json = false;
  Settings settings;
};

}  // namespace judge
