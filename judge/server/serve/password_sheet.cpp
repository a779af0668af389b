#include "server/serve/password_sheet.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "classroom/gradebook/csv.hpp"
#include "render/html/template.hpp"
#include "server/serve/data_folder.hpp"

namespace judge::server {

PasswordFiles write_password_files(const std::vector<ContestAccount>& accounts,
                                   const std::string& title, const std::string& url,
                                   const fs::path& data) {
  static const HtmlTemplate sheet(
#include "server/serve/embedded/passwords.html.inc"
  );
  std::string table = std::string(byte_order_mark) + csv_record({"login", "name", "password"});
  Json teams = Json::array();
  Json jury = Json::array();
  for (const ContestAccount& account : accounts) {
    table += csv_record({account.username, printable(account.name), account.password});
    (account.team.empty() ? jury : teams)
        .push_back(
            {{"name", account.name}, {"login", account.username}, {"password", account.password}});
  }
  Json pages = Json::array();
  for (const Json& slips : {teams, jury}) {
    if (!slips.empty()) pages.push_back({{"slips", slips}});
  }
  PasswordFiles files{data / "passwords.html", data / "passwords.csv"};
  keep_private_file(files.table, table);
  keep_private_file(files.sheet, sheet.render({{"title", title}, {"url", url}, {"pages", pages}}));
  return files;
}

}  // namespace judge::server
