#include "support/client.hpp"

#include <netinet/in.h>
#include <re2/re2.h>
#include <sodium.h>
#include <sys/socket.h>

#include <array>
#include <ostream>

#include <thread>
#include "base/error.hpp"
#include "base/text.hpp"

namespace judge::test {
namespace {

Fd sent_on_socket(int port, std::string_view request) {
  Fd socket(checked(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "make a socket"));
  const timeval patience{.tv_sec = 120};
  setsockopt(socket.number(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  const sockaddr_in address{
      AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
  if (connect(socket.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0)
    ::send(socket.number(), request.data(), request.size(), MSG_NOSIGNAL);
  return socket;
}

std::string all_from(const Fd& socket) {
  std::string received;
  std::array<char, 65536> buffer;
  for (ssize_t count = 0; (count = recv(socket.number(), buffer.data(), buffer.size(), 0)) > 0;)
    received.append(buffer.data(), count);
  return received;
}

}  // namespace

std::string Answer::location() const {
  return headers.contains("location") ? headers.at("location") : "";
}

bool Answer::is_turned_away() const {
  return status == 401 || status == 403 || status == 404 || location().starts_with("/sign-in");
}

std::string Answer::find(const std::string& pattern) const {
  std::string group;
  RE2::PartialMatch(body, pattern, &group);
  return group;
}

std::ostream& operator<<(std::ostream& stream, const Answer& answer) {
  return stream << "status " << answer.status << '\n' << answer.body;
}

Fd Client::open(const std::string& start, const std::string& rest) const {
  std::string request = start + " HTTP/1.1\r\nConnection: close\r\n";
  for (const auto& [name, value] : headers) request += fmt::format("{}: {}\r\n", name, value);
  return sent_on_socket(port, request + rest);
}

Answer Client::send(const std::string& start, const std::string& rest) {
  const std::string received = all_from(open(start, rest));
  const std::size_t end = received.find("\r\n\r\n");
  if (end == std::string::npos) return {};
  Answer answer{.status = static_cast<unsigned>(std::stoi(received.substr(9, 3))),
                .body = received.substr(end + 4)};
  for (const std::string_view line : split(std::string_view(received).substr(0, end), '\n')) {
    const std::size_t colon = line.find(':');
    answer.headers[lowercase(line.substr(0, colon))] = trim(line.substr(colon + 1));
  }
  if (const auto cookie = answer.headers.find("set-cookie"); cookie != answer.headers.end())
    headers["Cookie"] = cookie->second.substr(0, cookie->second.find(';'));
  return answer;
}

Answer Client::get(const std::string& target) { return send("GET " + target, "\r\n"); }

Answer Client::send_json(const std::string& start, const std::string& body) {
  return send(start, fmt::format("Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{}",
                                 body.size(), body));
}

Answer Client::post(const std::string& target, Fields fields) {
  fields.push_back({"token", token});
  std::string body;
  for (const auto& [name, value, file_name] : fields) {
    body +=
        fmt::format("--a-boundary\r\nContent-Disposition: form-data; name=\"{}\"{}\r\n\r\n{}\r\n",
                    name, file_name.empty() ? "" : "; filename=\"" + file_name + '"', value);
  }
  body += "--a-boundary--\r\n";
  return send("POST " + target,
              fmt::format("Content-Type: multipart/form-data; boundary=a-boundary\r\n"
                          "Content-Length: {}\r\n\r\n{}",
                          body.size(), body));
}

Answer Client::sign_in(const std::string& login, const std::string& password) {
  Answer answer = post("/sign-in", {{"login", login}, {"password", password}});
  if (answer.status == 303) learn_token();
  return answer;
}

std::string in_base64(std::string_view bytes) {
  std::string text(sodium_base64_ENCODED_LEN(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  return sodium_bin2base64(text.data(), text.size(),
                           reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                           sodium_base64_VARIANT_ORIGINAL);
}

void Client::authenticate(const std::string& login, const std::string& password) {
  headers["Authorization"] = "Basic " + in_base64(login + ':' + password);
}

void Client::learn_token() {
  const std::string pattern = R"re(name="token" value="(\w+)")re";
  Answer home = get("/");
  // The jury is sent on from there, and every page of theirs has a form.
  if (home.status == 303) home = get("/sign-in");
  token = home.find(pattern);
  // Alone, only a problem's page has a form.
  if (token.empty()) token = settled(home.find(R"re(href="(/problems/[^"]+)")re")).find(pattern);
}

std::string Client::hand_in(const std::string& problem, const std::string& name,
                            const std::string& content) {
  const Answer answer = post("/problems/" + problem + "/submit", {{"files", content, name}});
  if (answer.status != 303) throw Error("status {}: {}", answer.status, answer.body);
  return answer.location();
}

Answer Client::settled(const std::string& path) {
  Answer page = get(path);
  for (int round = 0; round < 1000; ++round) {
    const std::string since = page.find(R"re(data-since="(\d+)")re");
    // A quick machine can ask faster than the server allows.
    if (page.status == 429) {
      std::this_thread::sleep_for(std::chrono::milliseconds(500));
    } else if (since.empty() && !page.headers.contains("refresh")) {
      return page;
    }
    page = get(since.empty() ? path : fmt::format("{}?since={}", path, since));
  }
  throw Error("{} never settles: {}", path, page.body);
}

}  // namespace judge::test
