// Who the launcher and its programs are: namespaces, user and capabilities.
#pragma once

#include <linux/capability.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "sandbox/sandbox.hpp"

namespace judge {

using Capabilities = std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3>;

/// Returns in a child that leads its own process group and, in the namespaces tier, has new
/// namespaces. The calling process waits for the child and exits.
void fork_launcher(Tier tier);

/// If we are root and can, becomes the user nobody. The launcher keeps its capabilities.
void leave_root();

bool holds_capability(int capability);
/// A capability that we hold and that lets a program pass through closed folders.
std::optional<int> capability_to_traverse();

/// Between fork and exec: gives up every capability but `kept`.
bool drop_capabilities(std::optional<int> kept = std::nullopt) noexcept;

/// While it lives, the calling thread uses no capability but `kept`.
class LoweredCapabilities {
 public:
  explicit LoweredCapabilities(std::optional<int> kept);
  LoweredCapabilities(const LoweredCapabilities&) = delete;
  LoweredCapabilities& operator=(const LoweredCapabilities&) = delete;
  ~LoweredCapabilities();

 private:
  Capabilities before_{};
};

/// The path and the text of /etc/passwd and /etc/group as programs see them: with themselves alone.
std::array<std::pair<const char*, std::string>, 2> account_files(std::string_view home);

}  // namespace judge
