// The pages of learners and students. routes.cpp gives each its address.
#pragma once

#include "server/web/site.hpp"

namespace judge::server {

std::vector<Route> routes_for(Mode mode);

http::Response asset(const Visit& visit);

http::Response sign_in_page(const Visit& visit);
http::Response sign_in(const Visit& visit);
http::Response enter_by_key(const Visit& visit);
http::Response sign_out(const Visit& visit);
http::Response password_page(const Visit& visit);
http::Response change_password(const Visit& visit);

http::Response home_page(const Visit& visit);
http::Response history_page(const Visit& visit);

http::Response problem_page(const Visit& visit);
http::Response statement_pdf(const Visit& visit);
http::Response starting_files(const Visit& visit);

http::Response hand_in(const Visit& visit);
http::Response try_input(const Visit& visit);

http::Response submission_page(const Visit& visit);
http::Response sent_files(const Visit& visit);

}  // namespace judge::server
