// Makes one Prebuilt. It is a program of its own so that it can outlive the command that wants it.
//
//   judge-prebuilder CACHE TIER plain|checked LANGUAGE [HEADER...] [-- FLAG...]
//   judge-prebuilder CACHE TIER plain LANGUAGE --jars ENTRY JAR...
#include <algorithm>
#include <cstdio>
#include <span>

#include "toolchain/toolchain.hpp"

namespace judge {
namespace {

void prebuild(std::span<const std::string> arguments) {
  const auto tier = arguments.size() < 4 ? std::nullopt : tier_named(arguments[1]);
  if (!tier) throw Error("this program is started by `judge`");
  Cache cache(arguments[0]);
  Sandbox sandbox(tier);
  sandbox.hide(cache.folder());
  Toolchain toolchain(sandbox, cache);
  if (arguments.size() > 6 && arguments[4] == "--jars") {
    return toolchain.warm_up_jars(arguments[3], {arguments.begin() + 6, arguments.end()},
                                  arguments[5]);
  }
  const auto mark = std::ranges::find(arguments.subspan(4), "--");
  const Words headers(arguments.begin() + 4, mark);
  const Words flags(mark == arguments.end() ? mark : mark + 1, arguments.end());
  toolchain.make_prebuilt(arguments[3], headers, arguments[2] == "checked", flags);
}

}  // namespace
}  // namespace judge

int main(int argc, char** argv) try {
  judge::prebuild(std::vector<std::string>(argv + 1, argv + argc));
} catch (const std::exception& error) {
  std::fprintf(stderr, "judge-prebuilder: %s\n", error.what());
  return 2;
}
