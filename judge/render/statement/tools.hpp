// The programs that statements need, run in the sandbox on nothing but their standard input.
#pragma once

#include <string>
#include <vector>

#include "judging/engine.hpp"

namespace judge {

struct ToolCall {
  /// The first is looked up in PATH.
  std::vector<std::string> arguments;
  /// Debian's, for the message if it is missing.
  std::string package;
  std::string_view input;
  std::vector<fs::path> readable;
};

struct ToolReply {
  std::string output;
  /// If it failed: what it said, or else how it ended.
  std::optional<std::string> failure;
};

/// Looks in PATH. Throws MissingTool, which names Debian's `packages`.
fs::path installed_tool(const std::string& name, std::string_view packages);

/// What succeeds is cached by content. Throws MissingTool.
ToolReply call_tool(Engine& engine, const ToolCall& call);

}  // namespace judge
