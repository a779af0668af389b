// The teacher's pages, and what they share. teaching_routes() gives each its address.
#pragma once

#include "server/teaching/standing.hpp"
#include "server/web/site.hpp"

namespace judge::server {

http::Response set_release(const Visit& visit);

http::Response students_page(const Visit& visit);
http::Response password_reset_page(const Visit& visit);
http::Response reset_password(const Visit& visit);

http::Response class_page(const Visit& visit);
http::Response rejudge_class(const Visit& visit);
http::Response rejudge_submission(const Visit& visit);

http::Response student_page(const Visit& visit);
http::Response save_terms(const Visit& visit);
http::Response save_marking(const Visit& visit);

http::Response class_report(const Visit& visit);
/// Tells the report whether it is out of date.
http::Response report_stamp(const Visit& visit);

http::Response grades_download(const Visit& visit);
http::Response gradebook_download(const Visit& visit);

/// By the request's field "count".
Counting counting_of(const Visit& visit);
/// "last" or "best".
std::string_view to_string(Counting counting);
/// What a link ends in to keep the choice.
std::string_view query_for(Counting counting);

std::string class_path(std::string_view problem);
std::string student_path(std::string_view problem, AccountId student);

/// To tell namesakes apart. Empty if the login stands in for the name already.
std::string login_beside_name(const Account& account);

/// For the visit's problem, and its choice of attempt.
std::vector<Standing> standings_for(const Visit& visit);

/// With the teacher's style sheet.
http::Response teachers_page(const Visit& visit, std::string title, std::string body,
                             unsigned status = 200);

}  // namespace judge::server
