#include "cli/helper_program.hpp"

#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"

namespace judge {

void become_helper(const std::string& name, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), install_prefix() / "libexec/judge" / name);
  std::vector<char*> pointers(arguments.size() + 1);
  std::ranges::transform(arguments, pointers.begin(),
                         [](std::string& word) { return word.data(); });
  execv(pointers[0], pointers.data());
  throw_errno("start", arguments[0]);
}

std::optional<std::uint16_t> checked_port(const std::optional<long long>& port) {
  if (!port) return std::nullopt;
  if (*port < 0 || *port > 65535) throw Error("--port is {}; give a value from 0 to 65535", *port);
  return static_cast<std::uint16_t>(*port);
}

}  // namespace judge
