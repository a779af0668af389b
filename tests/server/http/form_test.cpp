// Requests and forms as bytes, cut at any places.
#include "server/http/form.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "server/http/refusal.hpp"
#include "server/http/request_reader.hpp"

namespace judge::http {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using Triples = std::vector<std::array<std::string, 3>>;

Triples triples_of(const std::vector<Field>& fields) {
  Triples triples;
  for (const Field& field : fields) triples.push_back({field.name, field.value, field.file_name});
  return triples;
}

Request read_request(std::string_view bytes, std::size_t piece = SIZE_MAX) {
  const Limits limits;
  RequestReader reader(limits, "peer");
  std::string input;
  while (!reader.is_done()) {
    if (bytes.empty()) throw Refusal(0, "unfinished");
    input += bytes.substr(0, piece);
    bytes.remove_prefix(std::min(piece, bytes.size()));
    if (!reader.is_header_done()) {
      reader.read(input);
      if (!reader.is_header_done()) continue;
      reader.allow_body(kib(100));
    }
    reader.read(input);
  }
  return reader.take();
}

// 200 if it is not refused, and 0 if it is unfinished.
unsigned status_of(std::string_view bytes, std::size_t piece = SIZE_MAX) {
  try {
    read_request(bytes, piece);
    return 200;
  } catch (const Refusal& refusal) {
    return refusal.status();
  }
}

std::string get(const std::string& target, const std::string& lines = "") {
  return "GET " + target + " HTTP/1.1\r\nHost: h\r\n" + lines + "\r\n";
}

std::string post(const std::string& type, const std::string& body) {
  return get("/", fmt::format("Content-Type: {}\r\nContent-Length: {}\r\n", type, body.size())) +
         body;
}

std::string multipart(const std::string& body) {
  return post("multipart/form-data; boundary=b", body);
}

std::string part(const std::string& parameters, const std::string& content) {
  return "--b\r\nContent-Disposition: form-data; " + parameters + "\r\n\r\n" + content + "\r\n";
}

std::string chunked(const std::string& body) {
  return get("/", "Transfer-Encoding: chunked\r\n") + body;
}

std::string repeated(const std::string& text, int times) {
  return join(std::vector(times, text), "");
}

std::string text_of(const std::vector<std::string>& pieces) {
  return join(*rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)), "");
}

TEST(Requests, AreDecoded) {
  const Request request = read_request(get("/problems//a%20b+c%2F/?x=1+2&y=%C3%A9%26&&flag&x=3",
                                           "COOKIE: xa=0; a=1=2\r\nCookie: b=3\r\n"));
  EXPECT_THAT(request.segments, ElementsAre("problems", "a b+c/"));
  EXPECT_EQ(triples_of(request.fields), (Triples{{"x", "1 2"}, {"y", "é&"}, {"flag"}, {"x", "3"}}));
  EXPECT_EQ(request.field("x"), "1 2");
  EXPECT_EQ(request.cookie("a"), "1=2");
  EXPECT_EQ(request.cookie("b"), "3");
  EXPECT_EQ(request.cookie("c"), "");

  const Request form = read_request(post("Application/X-WWW-Form-Urlencoded; charset=x", "a=%0A"));
  EXPECT_EQ(form.field("a"), "\n");
  EXPECT_EQ(form.body, "");
  EXPECT_EQ(percent_encoded("a b/é+~"), "a%20b%2F%C3%A9%2B~");
}

TEST(Requests, HostsAreToldApart) {
  EXPECT_EQ(without_port("localhost:80"), "localhost");
  EXPECT_EQ(without_port("[::1]:80"), "::1");
  EXPECT_EQ(without_port("::1"), "::1");
  for (const char* name : {"LocalHost", "127.0.0.2", "::1"}) EXPECT_TRUE(is_loopback(name)) << name;
  for (const char* name : {"", "localhost.example", "127.0.0.1.example", "0.0.0.0"}) {
    EXPECT_FALSE(is_loopback(name)) << name;
  }
}

TEST(Requests, FaultsAreRefusedHoweverTheyArrive) {
  const std::vector<std::pair<std::string, unsigned>> cases = {
      {get("/%zz"), 400},
      {get("/?a=%4"), 400},
      {get("/a%00"), 400},
      {get("/", "A: \0\r\n"s), 400},
      {get("a"), 400},
      {"GET / HTTP/1.1\r\n\r\n", 400},
      {"GET / HTTP/1.0\r\n\r\n", 200},
      {get("/", "host: h\r\n"), 400},
      {get("/", "Content-Length: 0\r\nContent-Length: 0\r\n"), 400},
      {get("/", "Content-Length: 0, 0\r\n"), 400},
      {get("/", "Content-Length: 1\r\nTransfer-Encoding: chunked\r\n"), 400},
      {get("/", "Transfer-Encoding: gzip\r\n"), 400},
      {get("/" + std::string(8000, 'a')), 200},
      {get("/" + std::string(9000, 'a')), 414},
      {"GET /" + std::string(17000, 'a'), 414},
      {get(repeated("/a", 101)), 414},
      {get("/?" + repeated("a&", 101)), 414},
      {get("/", repeated("A: " + std::string(1000, 'a') + "\r\n", 16)), 200},
      {get("/", repeated("A: " + std::string(1000, 'a') + "\r\n", 17)), 431},
      {get("/", repeated("A: a\r\n", 100)), 431},
      {get("/", "Content-Length: 102401\r\n"), 413},
      {chunked("0\r\n\r\n"), 200},
      {chunked("1\r\na\r\n19000\r\n"), 413},
      {chunked("1;" + std::string(17000, 'a')), 400},
      {post("application/x-www-form-urlencoded", "a=%00"), 400},
      {post("application/x-www-form-urlencoded", repeated("a&", 1001)), 413},
      {post("multipart/form-data", "--"), 400},
      {multipart("--b--"), 200},
      {multipart(part("name=a", "no end")), 400},
      {multipart(part("filename=a", "") + "--b--"), 400},
      {multipart(part("name=\"a", "") + "--b--"), 400},
      {multipart(part("name=a", "\0"s) + "--b--"), 400},
      {multipart(part("name=a", "\r\n--bb") + part("name=a", "") + "--b--"), 400},
      {multipart(part("name=" + std::string(9000, 'a'), "") + "--b--"), 400},
      {multipart(repeated(part("name=a", ""), 1001) + "--b--"), 413}};
  for (const auto& [bytes, status] : cases) {
    for (const std::size_t piece : {1, 700, 1 << 20}) {
      EXPECT_EQ(status_of(bytes, piece), status) << piece << ": " << shorten(bytes, 200);
    }
  }
}

TEST(Requests, LinesAfterTheBodyAreNotHeaders) {
  const Request request = read_request(chunked("2\r\nab\r\n1;x=y\r\nc\r\n0\r\nOrigin: o\r\n\r\n"));
  EXPECT_EQ(request.body, "abc");
  EXPECT_EQ(request.header("origin"), "");
}

TEST(Forms, FilesComeAsClientsSendThem) {
  const std::string body =
      "preamble\r\n" + part(R"(name="code[]"; filename="src/é %22x%22; 5%.py")", "\0\r\n"s) +
      part(R"(filename="a\"b\"\"; NAME=code[])", "") +
      part("name=\"none\"; filename=\"\"\r\nContent-Type: application/octet-stream", "") +
      part(R"(name="note")", "") + "--b--\r\nepilogue";
  const Request request = read_request(post("multipart/form-data; x=\";\"; Boundary=\"b\"", body));
  EXPECT_EQ(
      triples_of(request.fields),
      (Triples{{"code[]", "\0\r\n"s, "src/é \"x\"; 5%.py"}, {"code[]", "", R"(a"b"\)"}, {"note"}}));
}

TEST(Forms, AnyFormSurvivesAnyCutting) {
  EXPECT_TRUE(rc::check([] {
    const auto name = [] { return "n" + text_of({"\"", ";", " ", "\\", "=", "é", "/", "\n"}); };
    const auto quoted = [](const std::string& text) {
      return "\"" + replace_all(replace_all(text, "\"", "%22"), "\n", "%0A") + "\"";
    };
    Triples fields(*rc::gen::inRange<std::size_t>(0, 5));
    std::string body;
    std::string encoded;
    for (auto& [field, value, file] : fields) {
      field = name();
      value = text_of({"\r\n", "\r", "--", "\r\n--", "\r\n-b", "x--b", "&", "+", "%"});
      file = *rc::gen::arbitrary<bool>() ? name() : "";
      body +=
          part("name=" + quoted(field) + (file.empty() ? "" : "; filename=" + quoted(file)), value);
      encoded += percent_encoded(field) + "=" + percent_encoded(value) + "&";
    }
    const std::size_t piece = *rc::gen::inRange<std::size_t>(1, 90);
    RC_ASSERT(triples_of(read_request(multipart(body + "--b--\r\n"), piece).fields) == fields);
    for (auto& field : fields) field[2].clear();
    RC_ASSERT(triples_of(parse_url_encoded(encoded, {5})) == fields);
  }));
}

TEST(Forms, DamageGivesTheSameAnswerWholeOrByteByByte) {
  EXPECT_TRUE(rc::check([] {
    std::string body = part(R"(name="a"; filename="f")", "x") + part("name=c", "y") + "--b--";
    body.replace(*rc::gen::inRange<std::size_t>(0, body.size()), *rc::gen::inRange(0, 4),
                 text_of({"\r\n", "--b", "\"", ";", "=", "-", "\0"s}).substr(0, 8));
    const unsigned status = status_of(multipart(body));
    RC_ASSERT(status == 200U || status == 400U);
    RC_ASSERT(status_of(multipart(body), 1) == status);
  }));
}

}  // namespace
}  // namespace judge::http
