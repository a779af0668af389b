// The teacher's side of a class.
#pragma once

#include "server/web/site.hpp"

namespace judge::server {

/// Among them are GET /students, and GET /class/{problem}, to which other pages link.
std::vector<Route> teaching_routes();

/// What stands beside a student's source on the teacher's view of a submission.
std::string marking_panel_html(const Visit& visit);
/// The teacher's list of problems, which stands in for the home page.
http::Response teachers_home_page(const Visit& visit);

/// Style sheets and scripts, by name.
std::map<std::string, std::string> teaching_assets();

struct Enrolment {
  std::size_t students = 0;
  /// Where the passwords were written, if any account got one.
  std::optional<fs::path> passwords_file;
};

/// Brings the accounts in line with the roster, if one is given, and stores it. Gives a password to
/// each new account, and to the teacher if there is none or it is to be reset.
Enrolment enrol(Database& database, const std::optional<fs::path>& roster, const fs::path& data,
                bool resets_teacher);

}  // namespace judge::server
