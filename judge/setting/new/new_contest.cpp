#include "setting/new/new_contest.hpp"

#include <re2/re2.h>
#include <sys/stat.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "setting/new/new_folder.hpp"
#include "setting/new/new_problem.hpp"
#include "setting/new/password.hpp"
#include "setting/yaml_text.hpp"

namespace judge {
namespace {

constexpr std::string_view new_contest_files =
#include "setting/new/embedded/contest.txt.inc"
    ;

// The Contest API takes at most 36 characters.
std::string id_of_new_contest(const std::string& name) {
  std::string id = lowercase(name);
  RE2::GlobalReplace(&id, "[^a-z0-9_]+", " ");
  id = join(split_words(id.substr(0, 36)), "-");
  return id.empty() ? "contest" : id;
}

void write_new_accounts(const fs::path& file) {
  std::string text =
      "# An account of type team is also its team, and one of type admin is the jury's.\n";
  text += fmt::format("- {{id: jury, username: jury, password: {}, type: admin}}\n",
                      random_password_text());
  for (const int team : {1, 2, 3}) {
    text += fmt::format(
        "- {{id: team{0}, username: team{0}, password: {1}, type: team, name: Team {0}}}\n", team,
        random_password_text());
  }
  AtomicFile accounts(file);
  checked(fchmod(accounts.fd().number(), S_IRUSR | S_IWUSR), "protect", file.native());
  accounts.fd().write(text);
  accounts.commit();
}

}  // namespace

std::vector<std::string> write_new_contest(const fs::path& folder) {
  const std::string name = name_of_new_folder(folder);
  if (name.empty()) throw Error("give the contest a name, as in `judge new spring --contest`");
  std::vector<std::string> names = write_new_folder(
      folder, {new_contest_files},
      {{"id", yaml_quoted(id_of_new_contest(name))}, {"title", yaml_quoted(title_for_name(name))}});
  write_new_accounts(folder / "accounts.yaml");
  write_new_problem(folder / "sum", "plain");
  write_new_problem(folder / "greatest", "checker");
  names.insert(names.end(), {"accounts.yaml", "sum/", "greatest/"});
  return names;
}

}  // namespace judge
