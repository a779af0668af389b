#include "server/state/schema.hpp"

#include <array>

namespace judge::server {
namespace {

// "judg".
constexpr std::int64_t application_id = 0x6a756467;

}  // namespace

std::span<const std::string_view> schema_steps() {
  static constexpr auto steps = std::to_array<std::string_view>({
#include "server/state/embedded/schema_1.sql.inc"
      ,
#include "server/state/embedded/schema_2.sql.inc"
  });
  return steps;
}

void migrate(Connection& connection, const fs::path& file,
             std::span<const std::string_view> steps) {
  const auto version = static_cast<std::size_t>(connection.number("PRAGMA user_version"));
  if (connection.number("PRAGMA application_id") != application_id &&
      connection.number("SELECT count(*) FROM sqlite_schema") > 0) {
    throw Error("{}: is another program's database; choose another folder with --data",
                file.native());
  }
  if (version > steps.size()) {
    throw Error("{}: has version {}, and this judge knows only up to {}; use a later judge",
                file.native(), version, steps.size());
  }
  if (version == steps.size()) return;
  if (version > 0) {
    const std::string copy = fmt::format("{}.version-{}", file.native(), version);
    fs::remove(copy);
    connection.run("VACUUM INTO ?", {copy});
  }
  connection.transaction([&](Connection&) {
    for (const std::string_view step : steps.subspan(version))
      connection.run_script(std::string(step));
    connection.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                      application_id, steps.size()));
  });
}

}  // namespace judge::server
