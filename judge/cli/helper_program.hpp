// For the commands that a program in libexec/ carries out.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace judge {

/// Replaces this process.
[[noreturn]] void become_helper(const std::string& name, std::vector<std::string> arguments);

/// The value of --port. Throws Error if it is out of range.
std::optional<std::uint16_t> checked_port(const std::optional<long long>& port);

}  // namespace judge
