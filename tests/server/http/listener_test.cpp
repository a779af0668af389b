#include <fcntl.h>
#include <openssl/pem.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <latch>

#include "sandbox/host.hpp"
#include "server/http/loopback.hpp"
#include "server/http/work_queue.hpp"
#include "support/command.hpp"

namespace judge::http {
namespace {

using test::Answer;
using test::Client;
using test::EchoServer;
using test::error_of;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr Seconds moment{0.05};
// Longer than a client's patience, so that a test sees only the deadline that it shortens.
constexpr Seconds never{600};

Limits without_deadlines() {
  return {.header_time = never, .idle_time = never, .most_lag = never, .linger_time = never};
}

std::string get_of(std::string_view target) {
  return fmt::format("GET {} HTTP/1.1\r\nHost: h\r\n\r\n", target);
}

std::string announcing(std::size_t length, std::string_view target = "/",
                       std::string_view lines = "") {
  return fmt::format("POST {} HTTP/1.1\r\nHost: h\r\nContent-Length: {}\r\n{}\r\n", target, length,
                     lines);
}

std::string post_of(std::size_t length, std::string_view target = "/") {
  return announcing(length, target) + std::string(length, 'x');
}

std::vector<int> open_sockets() {
  std::vector<int> numbers;
  for (const auto& entry : fs::directory_iterator("/proc/self/fd")) {
    std::error_code gone;
    const int number = std::stoi(entry.path().filename());
    if (number > 2 && entry.is_socket(gone)) numbers.push_back(number);
  }
  return numbers;
}

bool eventually(const std::function<bool()>& holds) {
  const auto end = std::chrono::steady_clock::now() + test::patience;
  while (std::chrono::steady_clock::now() < end) {
    if (holds()) return true;
    std::this_thread::sleep_for(moment / 10);
  }
  return false;
}

Certificate self_signed(const test::Folder& folder, const std::string& name) {
  const std::shared_ptr<EVP_PKEY> key(EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"),
                                      EVP_PKEY_free);
  const std::shared_ptr<X509> own(X509_new(), X509_free);
  X509_gmtime_adj(X509_getm_notBefore(own.get()), -3600);
  X509_gmtime_adj(X509_getm_notAfter(own.get()), 3600);
  X509_set_pubkey(own.get(), key.get());
  X509_NAME* subject = X509_get_subject_name(own.get());
  X509_NAME_add_entry_by_txt(subject, "CN", MBSTRING_ASC,
                             reinterpret_cast<const unsigned char*>(name.c_str()), -1, -1, 0);
  X509_set_issuer_name(own.get(), subject);
  X509_sign(own.get(), key.get(), nullptr);
  Certificate files{folder / (name + ".pem"), folder / (name + ".key")};
  const auto create = [](const fs::path& file) {
    return std::shared_ptr<BIO>(BIO_new_file(file.c_str(), "w"), BIO_free);
  };
  PEM_write_bio_X509(create(files.chain).get(), own.get());
  PEM_write_bio_PrivateKey(create(files.key).get(), key.get(), nullptr, nullptr, 0, nullptr,
                           nullptr);
  return files;
}

TEST(Listener, OneConnectionCarriesManyRequests) {
  const EchoServer server;
  Client client(server, 7);
  EXPECT_THAT(client.ask(get_of("/")).header, HasSubstr("Peer: 127.0.0.7\r\n"));
  EXPECT_EQ(client.ask(get_of("/private")).status, 401);
  client.send("HEAD /a HTTP/1.1\r\nHost: h\r\n\r\n" + post_of(2) + get_of("/last"));
  client.end_sending();
  EXPECT_THAT(client.read_header().header, HasSubstr("Content-Length: 7\r\n"));
  EXPECT_EQ(client.read().body, "POST / xx");
  EXPECT_EQ(client.read().body, "GET /last ");
  EXPECT_TRUE(client.is_closed());

  Client old(server);
  EXPECT_THAT(old.ask("GET / HTTP/1.0\r\n\r\n").header, HasSubstr("Connection: close"));
  EXPECT_TRUE(old.is_closed());
}

TEST(Listener, AHandlersFaultIsA500ThatRevealsNothing) {
  EchoServer server;
  Client client(server);
  client.send(get_of("/wait"));
  server.take_reply();
  EXPECT_EQ(client.read().status, 500);

  client.send(get_of("/wait"));
  server.take_reply()({.status = 303, .headers = {{"Location", "/\r\nSet-Cookie: secret"}}});
  for (const Answer& answer :
       {client.read(), client.ask(get_of("/throws")), client.ask(get_of("/admit-throws"))}) {
    EXPECT_EQ(answer.status, 500);
    EXPECT_THAT(answer.header + answer.body, AllOf(HasSubstr("Refused"), Not(HasSubstr("secret"))));
  }
}

TEST(Listener, AKeptReplyHasNoDeadline) {
  EchoServer server({.idle_time = moment, .most_lag = moment});
  Client waiting(server);
  waiting.send(get_of("/wait"));
  const Reply reply = server.take_reply();
  Client idle(server);
  EXPECT_EQ(idle.ask(get_of("/")).status, 200);
  EXPECT_TRUE(idle.is_closed());
  reply({.body = "late"});
  EXPECT_EQ(waiting.read().body, "late");
}

TEST(Listener, AFileIsSentWholeAndOnce) {
  EchoServer server;
  Client client(server);
  client.send(get_of("/wait"));
  const Reply reply = server.take_reply();
  const std::string content = std::string(mib(3).count, 'x') + "end";
  reply({.file = std::make_shared<Fd>(Fd::sealed(content))});
  reply({.body = "second"});
  EXPECT_TRUE(client.read().body == content);
  EXPECT_EQ(client.ask(get_of("/next")).body, "GET /next ");
}

TEST(Listener, SocketsCloseOnExecAndGoWithTheirClient) {
  const std::size_t inherited = open_sockets().size();
  Reply reply;
  {
    EchoServer server(without_deadlines());
    const std::size_t before = open_sockets().size();
    {
      const Client client(server);
      client.send(get_of("/wait"));
      reply = server.take_reply();
      const auto closes = [](int number) { return (fcntl(number, F_GETFD) & FD_CLOEXEC) != 0; };
      EXPECT_GE(std::ranges::count_if(open_sockets(), closes), before - inherited + 2);
    }
    EXPECT_TRUE(eventually([&] { return open_sockets().size() == before; }));
  }
  reply({});
  EXPECT_EQ(open_sockets().size(), inherited);
}

TEST(Listener, APortIsNotSharedAndIsFreeAgainAtOnce) {
  std::optional<EchoServer> server(std::in_place);
  const Endpoint endpoint{.port = server->port()};
  EXPECT_THROW(Listener{endpoint}, PortUnavailable);
  Client client(*server);
  EXPECT_EQ(client.ask(get_of("/")).status, 200);
  server.reset();
  server.emplace(Limits{}, endpoint);
  EXPECT_EQ(Client(*server).ask(get_of("/")).status, 200);
}

TEST(Listener, AcceptsAgainOnceThereAreDescriptors) {
  const EchoServer server;
  Client first(server);
  EXPECT_EQ(first.ask(get_of("/")).status, 200);
  rlimit usual{};
  getrlimit(RLIMIT_NOFILE, &usual);
  // The lowest free number is the last that is allowed, and the next client takes it.
  const rlimit scarce{static_cast<rlim_t>(Fd::in_memory().number()) + 1, usual.rlim_max};
  setrlimit(RLIMIT_NOFILE, &scarce);
  Client second(server);
  second.send(get_of("/"));
  EXPECT_EQ(first.ask(get_of("/")).status, 200);
  setrlimit(RLIMIT_NOFILE, &usual);
  EXPECT_EQ(second.read().status, 200);
}

TEST(Limits, ABodyIsRefusedUnreadAndTheClientLearnsWhy) {
  const EchoServer server(without_deadlines());
  Client asking(server);
  EXPECT_EQ(asking.ask(announcing(2, "/", "Expect: 100-continue\r\n")).status, 100);
  EXPECT_EQ(asking.ask("ab").body, "POST / ab");
  EXPECT_EQ(asking.ask(announcing(mib(2).count, "/", "Expect: 100-continue\r\n")).status, 413);

  Client eager(server);
  EXPECT_TRUE(eager.send(post_of(mib(20).count)));
  EXPECT_EQ(eager.read().body, "Refused: The upload is larger than 1 MiB.");

  Client nested(server);
  EXPECT_EQ(nested.ask(announcing(get_of("/").size(), "/private") + get_of("/")).status, 401);
  EXPECT_TRUE(nested.is_closed());
}

TEST(Limits, OnlyBytesThatCameCountAndThePeerWithMostGivesWay) {
  Limits limits = without_deadlines();
  limits.uploads = Bytes{1000};
  EchoServer server(limits);
  Client announcer(server, 2);
  EXPECT_EQ(announcer.ask(announcing(1000, "/", "Expect: 100-continue\r\n")).status, 100);
  Client other(server, 3);
  EXPECT_EQ(other.ask(post_of(1000)).status, 200);

  announcer.send(std::string(999, 'x'));
  EXPECT_EQ(other.ask(get_of("/")).status, 200);
  other.send(post_of(600, "/wait"));
  const Reply reply = server.take_reply();
  const Answer refused = announcer.read();
  EXPECT_EQ(refused.status, 503);
  EXPECT_THAT(refused.header, HasSubstr("Retry-After: 5"));

  EXPECT_EQ(Client(server).ask(post_of(600)).status, 503);
  reply({});
  EXPECT_EQ(Client(server).ask(post_of(1000)).status, 200);
}

TEST(Limits, UnreadResponsesDoNotPileUp) {
  Limits limits = without_deadlines();
  limits.downloads = mib(4);
  EchoServer server(limits);
  const std::string page(mib(8).count, 'x');
  std::vector<Client> clients;
  std::vector<Reply> replies;
  for (const unsigned peer : {2, 3, 3, 3, 3}) {
    clients.emplace_back(server, peer).send(get_of("/wait"));
    replies.push_back(server.take_reply());
  }
  const std::size_t before = open_sockets().size();
  for (const Reply& reply : replies) reply({.body = page});
  EXPECT_TRUE(eventually([&] { return open_sockets().size() < before; }));
  const auto gets_all = [&](Client& client) { return client.read().body == page; };
  EXPECT_TRUE(gets_all(clients[0]));
  EXPECT_EQ(std::count_if(clients.begin() + 1, clients.end(), gets_all), 3);
}

TEST(Limits, SlowRequestsEnd) {
  const EchoServer server({.header_time = Seconds(1), .most_lag = moment, .linger_time = moment});
  Client silent(server);
  Client header(server);
  header.send("GET / HTTP/1.1\r\nHo");
  Client body(server);
  body.send(announcing(mib(1).count));
  EXPECT_TRUE(eventually([&] { return !body.send("x"); }));
  EXPECT_EQ(body.read().status, 408);
  EXPECT_EQ(header.read().status, 408);
  EXPECT_TRUE(silent.is_closed());
}

TEST(Limits, ASlowReaderIsDropped) {
  EchoServer server({.idle_time = never, .most_lag = moment});
  Client client(server);
  client.send(get_of("/wait"));
  const Reply reply = server.take_reply();
  const std::size_t before = open_sockets().size();
  reply({.body = std::string(mib(8).count, 'x')});
  EXPECT_TRUE(eventually([&] { return open_sockets().size() < before; }));
  EXPECT_LT(client.read().body.size(), mib(8).count);
}

TEST(Limits, ThePeerWithMostConnectionsLosesAnIdleOneOrItsSlowest) {
  Limits limits = without_deadlines();
  limits.connections = 4;
  EchoServer server(limits);
  Client lone(server, 2);
  EXPECT_EQ(lone.ask(get_of("/")).status, 200);
  Client slow(server, 3);
  Client waiting(server, 3);
  waiting.send(get_of("/wait"));
  const Reply reply = server.take_reply();
  Client idle(server, 3);
  EXPECT_EQ(idle.ask(get_of("/")).status, 200);

  const Client newer(server, 3);
  EXPECT_TRUE(idle.is_closed());
  Client stranger(server, 4);
  EXPECT_TRUE(slow.is_closed());
  reply({});
  EXPECT_EQ(waiting.read().status, 200);
  EXPECT_EQ(stranger.ask(get_of("/")).status, 200);
  EXPECT_EQ(lone.ask(get_of("/")).status, 200);
}

TEST(Tls, CurlUploadsFilesAndPlainHttpIsToldWhatToDo) {
  if (!find_program("curl")) GTEST_SKIP() << "curl is not installed";
  const std::string large(kib(900).count, 'x');
  const test::Folder folder{{"é \"1\".py", "one\r\n--"}, {"large", large}};
  const Certificate certificate = self_signed(folder, "localhost");
  const EchoServer server({}, {.certificate = certificate});
  for (const std::string version : {"1.2", "1.3"}) {
    const test::Ran ran = test::run_program(
        {"curl", "-q", "-sS", "--noproxy", "*", "--cacert", certificate.chain, "--tls-max", version,
         "-F", "code=@é \"1\".py", "-F", "code=@large;filename=src/b.py", "-F", "note=hello",
         fmt::format("https://localhost:{}/", server.port())},
        {folder.path()});
    EXPECT_TRUE(ran.out ==
                "POST / [code|é \"1\".py|one\r\n--][code|src/b.py|" + large + "][note||hello]")
        << ran.err << ran.out.substr(0, 100);
  }
  const Answer answer = Client(server).ask(get_of("/"));
  EXPECT_EQ(answer.status, 400);
  EXPECT_THAT(answer.body, HasSubstr("https://"));
}

TEST(Tls, ABadCertificateIsNamed) {
  const test::Folder folder;
  const Certificate good = self_signed(folder, "localhost");
  const Certificate other = self_signed(folder, "other");
  EXPECT_TRUE(good.covers("LOCALHOST"));
  EXPECT_FALSE(good.covers("other"));
  const auto error_with = [](const fs::path& chain, const fs::path& key) {
    return error_of([&] { const Listener listener({.certificate = Certificate{chain, key}}); });
  };
  EXPECT_THAT(error_with(folder / "none.pem", good.key), HasSubstr("none.pem: cannot read"));
  EXPECT_THAT(error_with(good.key, good.chain),
              AllOf(HasSubstr("localhost.key: cannot use"), HasSubstr("--cert")));
  EXPECT_THAT(error_with(good.chain, other.key),
              AllOf(HasSubstr("other.key: cannot use"), HasSubstr("--key")));
}

// Gives "ab", nothing and "cde", and then that ending.
Stream three_pieces(Piece::Then ending) {
  return [ending, asked = 0](const Deliver& deliver) mutable {
    deliver(std::array<Piece, 4>{{{"ab"}, {}, {"cde"}, {"", ending}}}.at(asked++));
  };
}

TEST(Stream, GoesInChunksOrEndsWithItsConnection) {
  EchoServer server;
  const auto rest_of = [&](std::string_view request, Piece::Then ending) {
    Client client(server);
    client.send(request);
    server.take_reply()({.body = "x", .stream = three_pieces(ending)});
    EXPECT_THAT(client.read_header().header, Not(HasSubstr("Content-Length")));
    return client.read_to_end();
  };
  const std::string chunks = "1\r\nx\r\n2\r\nab\r\n3\r\ncde\r\n";
  const std::string last = "GET / HTTP/1.0\r\n\r\n";
  EXPECT_THAT(rest_of(get_of("/wait") + last, Piece::Then::end),
              testing::StartsWith(chunks + "0\r\n\r\nHTTP/1.1 200"));
  EXPECT_EQ(rest_of(get_of("/wait") + last, Piece::Then::broken), chunks);
  EXPECT_EQ(rest_of("GET /wait HTTP/1.0\r\nConnection: keep-alive\r\n\r\n", Piece::Then::end),
            "xabcde");
  EXPECT_EQ(rest_of("HEAD /wait HTTP/1.0\r\n\r\n", Piece::Then::end), "");
}

TEST(Stream, IsAskedNoFasterThanItIsReadAndIsDroppedWithItsReader) {
  Limits limits = without_deadlines();
  limits.most_lag = moment;
  EchoServer server(limits);
  const auto asked = std::make_shared<std::atomic<int>>(0);
  const auto is_dropped = [&] { return asked.use_count() == 1; };

  const Client deaf(server);
  deaf.send(get_of("/wait"));
  server.take_reply()({.stream = [asked](const Deliver& deliver) {
    ++*asked;
    deliver({std::string(1 << 20, 'x')});
  }});
  EXPECT_TRUE(eventually(is_dropped));
  EXPECT_LT(*asked, 64);

  {
    Client leaving(server);
    leaving.send(get_of("/wait"));
    server.take_reply()({.stream = [asked](const Deliver&) {}});
    leaving.read_header();
    std::this_thread::sleep_for(3 * moment);
    EXPECT_FALSE(is_dropped());
  }
  EXPECT_TRUE(eventually(is_dropped));
}

TEST(WorkQueue, RefusesWhenFullAndFinishesWhatItTook) {
  std::latch go(1);
  std::atomic<int> done = 0;
  {
    WorkQueue queue(1, 2);
    EXPECT_TRUE(queue.post([&] { go.wait(); }));
    EXPECT_TRUE(queue.post([] { throw Error("on purpose"); }));
    EXPECT_TRUE(queue.post([&] { ++done; }));
    EXPECT_FALSE(queue.post([&] { done += 10; }));
    go.count_down();
    EXPECT_TRUE(eventually([&] { return queue.post([&] { ++done; }); }));
  }
  EXPECT_EQ(done, 2);
}

}  // namespace
}  // namespace judge::http
