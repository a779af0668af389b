#include <sys/stat.h>

#include <atomic>
#include <thread>

#include "base/text.hpp"
#include "server/pages/pages.hpp"
#include "server/state/decisions.hpp"
#include "support/served.hpp"

namespace judge::test {
namespace {

using server::Grant;
using server::Role;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string path_for(const server::Route& route, const std::string& problem,
                     const std::string& submission, server::AccountId student) {
  std::string path = replace_all(route.pattern, "{problem}", problem);
  path = replace_all(path, "/submissions/{submission}", submission);
  return replace_all(replace_all(path, "{student}", std::to_string(student)), "{any}", "site.css");
}

TEST(Access, EveryRouteFollowsTheTableForEveryRole) {
  const Course course;
  const Served served = course.serve_class();
  server::Database database(course.database());
  Client ada = served.signed_in("ada");
  Client bob = served.signed_in("bob");
  Client teacher = served.signed_in("teacher");
  Client visitor(served.port());
  const std::string adas = ada.hand_in("lab", "lab.py", Course::squares);
  ada.settled(adas);
  ada.settled("/problems/double");
  const server::AccountId cy = server::find_login(database, "cy").value().id;

  for (const server::Route& route : server::routes_for(server::Mode::classroom)) {
    // These would end the sessions, and have tests of their own.
    const bool signs_in_or_out = route.pattern == "/sign-out" || route.pattern == "/sign-in";
    const auto expect = [&](Client& client, Role role, const char* problem, bool meets_condition) {
      const Grant grant = server::grant_for(route.subject, role);
      // A class is never public.
      const bool is_possible = grant != Grant::no && grant != Grant::once_public;
      const bool is_granted = grant == Grant::yes || (is_possible && meets_condition);
      if (is_granted && route.method == "POST" && signs_in_or_out) return;
      server::set_released(database, "lab", true);
      server::set_released(database, "double", false);
      const std::string path = path_for(route, problem, adas, cy);
      const Answer answer = route.method == "GET" ? client.get(path) : client.post(path);
      EXPECT_EQ(!answer.is_turned_away(), is_granted)
          << route.method << ' ' << path << " as " << static_cast<int>(role) << ": " << answer;
      EXPECT_THAT(answer.headers.at("content-security-policy"),
                  AllOf(HasSubstr("default-src 'none'"), Not(HasSubstr("unsafe"))));
    };
    expect(visitor, Role::visitor, "lab", true);
    expect(ada, Role::student, "lab", true);
    expect(bob, Role::student, "double", false);
    expect(teacher, Role::teacher, "double", false);
  }
  server::set_released(database, "double", false);
  EXPECT_THAT(bob.get("/").body, AllOf(HasSubstr("Squares"), Not(HasSubstr("Double"))));
}

TEST(Access, TheTableKeepsWhatItShould) {
  using server::grant_for;
  using enum server::Subject;
  for (const auto subject : {own_account, handing_in, submission, teachers_own, clarification})
    EXPECT_EQ(grant_for(subject, Role::visitor), Grant::no);
  EXPECT_EQ(grant_for(problem, Role::visitor), Grant::once_public);
  EXPECT_EQ(grant_for(teachers_own, Role::student), Grant::no);
  for (const server::Route& route : server::routes_for(server::Mode::classroom)) {
    const auto names = [&](const char* part) {
      return route.pattern.find(part) != std::string::npos;
    };
    const bool is_teachers = route.subject == teachers_own;
    EXPECT_TRUE(!names("{submission}") || route.subject == submission || is_teachers)
        << route.pattern;
    EXPECT_TRUE(!names("{problem}") || route.subject == problem || route.subject == handing_in ||
                is_teachers)
        << route.pattern;
    EXPECT_TRUE(!(names("{student}") || names("/class")) || is_teachers) << route.pattern;
  }
}

TEST(Access, NothingOfAHiddenRunReachesAStudent) {
  const Course course;
  const Served served = course.serve_class();
  Client ada = served.signed_in("ada");
  const std::string path = ada.hand_in(
      "double", "echo.py", "import sys\nn = input()\nprint(n)\nprint(n, file=sys.stderr)\n");
  const auto secrets = testing::AnyOf(HasSubstr("3333"), HasSubstr("6666"), HasSubstr("thirty"));
  // A token may have any digits.
  const auto text_of = [&](const Answer& page) { return replace_all(page.body, ada.token, ""); };
  EXPECT_THAT(ada.get(path).body, Not(HasSubstr("thirty")));
  EXPECT_THAT(text_of(ada.settled(path)),
              AllOf(HasSubstr("0 of 2 hidden cases passed"), Not(secrets)));
  EXPECT_THAT(served.signed_in("teacher").get(path).body,
              AllOf(HasSubstr("6666"), HasSubstr("thirty")));
}

TEST(Access, TheFilesToStartFromAreThoseThatAHandoutMayHave) {
  const Course course;
  const auto seen_by = [&](const char* login) {
    const Served served = course.serve_class({"--data", course / login});
    Client client = served.signed_in(login);
    const std::string page = client.settled("/problems/lab").body;
    return page + client.get("/problems/lab/files").body;
  };
  course.write("course/lab/common/util.py", "LIMIT = 1\n");
  fs::create_symlink("../common/util.py", course / "course/lab/starter/util.py");
  EXPECT_THAT(seen_by("ada"), AllOf(HasSubstr("your turn"), HasSubstr("lab/util.py")));

  course.write("course/lab/provided/lab_copy.py", Course::squares);
  EXPECT_THAT(seen_by("bob"), AllOf(HasSubstr("tell your teacher"), Not(HasSubstr("lab_copy"))));

  fs::remove(course / "course/lab/provided/lab_copy.py");
  fs::create_symlink("../solution/lab.py", course / "course/lab/provided/answer.py");
  EXPECT_THAT(seen_by("teacher"),
              AllOf(HasSubstr("leads to solution/lab.py"), Not(HasSubstr("lab/answer.py"))));
}

TEST(Access, ASubmissionReachesNeitherTheServerNorItsFiles) {
  for (const char* tier : {"auto", "landlock"}) {
    const Course course;
    const Served served = course.serve_class({"--sandbox", tier});
    Client ada = served.signed_in("ada");
    // Each try is in a process of its own, in case the sandbox ends that.
    const std::string program = fmt::format(
        R"(import os, socket
def works(action):
    if os.fork() == 0:
        try:
            action()
            os._exit(7)
        finally:
            os._exit(0)
    return os.wait()[1] == 7 << 8
tries = [lambda: socket.create_connection(("127.0.0.1", {}), 1), lambda: os.kill({}, 0)]
tries += [lambda name=name: open(name, "rb").read(1) for name in (
    "{}", "{}", "{}", "/proc/{}/environ")]
assert works(lambda: None)
print("reached", [works(each) for each in tries])
)",
        served.port(), served.pid(), course.database().native(), (course / "roster.csv").native(),
        (course / "course/double/data/secret/thirty.ans").native(), served.pid());
    EXPECT_THAT(ada.settled(ada.hand_in("double", "a.py", program)).body,
                HasSubstr("[False, False, False, False, False, False]"))
        << tier;
    struct stat status{};
    ASSERT_EQ(stat(course.database().c_str(), &status), 0);
    EXPECT_EQ(status.st_mode & 077, 0);
  }
}

TEST(Guards, OtherSitesCannotActOrRead) {
  const Course course;
  const Served served = course.serve_class();
  const Client ada = served.signed_in("ada");
  const Fields work{{"files", Course::doubles, "a.py"}};
  const auto status_with = [&](const char* header, const std::string& value) {
    Client client = ada;
    client.headers[header] = value;
    return client.post("/problems/double/submit", work).status;
  };
  EXPECT_EQ(status_with("Origin", "http://elsewhere.example"), 403);
  EXPECT_EQ(status_with("Origin", "http://localhost:1"), 403);
  EXPECT_EQ(status_with("Origin", "null"), 403);
  EXPECT_EQ(status_with("Sec-Fetch-Site", "same-site"), 403);
  EXPECT_EQ(status_with("Host", "rebound.example"), 421);
  for (const std::string& token : {std::string(), served.signed_in("bob").token}) {
    Client forged = ada;
    forged.token = token;
    EXPECT_EQ(forged.post("/problems/double/submit", work).status, 403);
  }
  EXPECT_THAT(Client(ada).get("/history").body, HasSubstr("nothing yet"));
  EXPECT_EQ(status_with("Origin", "http://localhost"), 303);

  for (const char* next :
       {"//elsewhere.example", "/\\elsewhere.example", "https://elsewhere.example", "/\t/x"}) {
    const Fields form{{"login", "cy"}, {"password", served.password_of("cy")}, {"next", next}};
    EXPECT_EQ(Client(served.port()).post("/sign-in", form).location(), "/");
  }
}

TEST(Guards, GuessingIsStoppedWithoutLockingOthersOut) {
  const Course course;
  const Served served = course.serve_class({"--url", "https://judge.example:443"});
  Client guesser(served.port());
  guesser.headers = {{"Host", "judge.example"},
                     {"Origin", "https://judge.example"},
                     {"X-Forwarded-For", "192.0.2.1"}};
  for (int i = 0; i < 10; ++i) EXPECT_EQ(guesser.sign_in("ada", "guess").status, 401);
  EXPECT_EQ(guesser.sign_in("ada", served.password_of("ada")).status, 429);
  EXPECT_EQ(guesser.sign_in("bob", served.password_of("bob")).status, 303);
  EXPECT_THAT(
      Client(served.port()).sign_in(" ADA ", served.password_of("ada")).headers["set-cookie"],
      AllOf(HasSubstr("HttpOnly"), HasSubstr("SameSite"), HasSubstr("Secure")));
}

TEST(Guards, AWrongPasswordIsAnsweredAsLateWhetherOrNotTheLoginExists) {
  const Course course;
  const Served served = course.serve_class();
  for (const char* login : {"ada", "nobody"}) {
    const auto sent = std::chrono::steady_clock::now();
    EXPECT_EQ(Client(served.port()).sign_in(login, "guess").status, 401);
    EXPECT_GE(std::chrono::steady_clock::now() - sent, std::chrono::milliseconds(200)) << login;
  }
}

TEST(Guards, OneWhoSignsInManyTimesAtOnceLetsOthersGoBetween) {
  constexpr int times = 60;
  const Course course;
  const Served served = course.serve_class();
  // Unlike a first password, a chosen one is slow to check.
  const std::string chosen = "a long enough one";
  served.signed_in("ada").post(
      "/password",
      {{"present", served.password_of("ada")}, {"password", chosen}, {"again", chosen}});
  const auto sign_in = [&](const char* login, const std::string& password) {
    const Fields form{{"login", login}, {"password", password}};
    EXPECT_EQ(Client(served.port()).post("/sign-in", form).status, 303);
  };
  std::atomic<int> answered = 0;
  std::vector<std::jthread> threads(times);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      sign_in("ada", chosen);
      ++answered;
    });
  }
  while (answered < 5) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  sign_in("bob", served.password_of("bob"));
  EXPECT_LT(answered, times - 5);
}

TEST(Guards, SessionsEndWithSigningOutAndWithANewPassword) {
  const Course course;
  const Served served = course.serve_class();
  Client here = served.signed_in("ada");
  Client there = served.signed_in("ada");
  const auto change = [&](const std::string& present, const std::string& chosen) {
    return here.post("/password", {{"present", present}, {"password", chosen}, {"again", chosen}})
        .status;
  };
  EXPECT_EQ(change("wrong", "a long enough one"), 401);
  EXPECT_EQ(change(served.password_of("ada"), "short"), 400);
  EXPECT_EQ(change(served.password_of("ada"), "a long enough one"), 303);
  EXPECT_EQ(there.get("/").location(), "/sign-in");
  EXPECT_EQ(there.sign_in("ada", served.password_of("ada")).status, 401);
  ASSERT_EQ(there.sign_in("ada", "a long enough one").status, 303);
  Client thief = there;
  there.post("/sign-out");
  EXPECT_EQ(thief.get("/history").location(), "/sign-in?next=%2Fhistory");
  EXPECT_EQ(here.get("/").status, 200);
}

TEST(Guards, NoSignInThatIsUnderWayOutlastsTheTeachersReset) {
  const Course course;
  const Served served = course.serve_class();
  Client teacher = served.signed_in("teacher");
  // A chosen password is slow to check, so the reset nearly always comes during a check.
  const std::string chosen = "a long enough one";
  served.signed_in("ada").post(
      "/password",
      {{"present", served.password_of("ada")}, {"password", chosen}, {"again", chosen}});
  Client thief(served.port());
  std::atomic<int> sessions = 0;
  std::jthread signing_in([&] {
    while (thief.post("/sign-in", {{"login", "ada"}, {"password", chosen}}).status == 303)
      ++sessions;
    sessions += 2;  // So that the wait below ends even if none was let in.
  });
  while (sessions < 2) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  std::this_thread::sleep_for(std::chrono::milliseconds(5));
  EXPECT_EQ(teacher.post("/students/2/password").status, 200);
  signing_in.join();
  EXPECT_EQ(thief.get("/").location(), "/sign-in");
}

TEST(Guards, AloneOnlyTheLinkSignsIn) {
  const Course course;
  const Served served(course / "course");
  Client stranger(served.port());
  EXPECT_EQ(stranger.get("/enter?key=").status, 401);
  EXPECT_EQ(stranger.sign_in("teacher", "").status, 401);
  EXPECT_EQ(stranger.get("/").location(), "/sign-in");
  EXPECT_EQ(served.learner().get("/").status, 200);
}

TEST(Guards, AnUnsafeOrSecondStartIsRefused) {
  const Course course;
  const auto refusal = [&](std::vector<std::string> options) {
    return error_of([&] { course.serve_class(std::move(options)); });
  };
  EXPECT_THAT(refusal({"--host", "0.0.0.0"}), HasSubstr("--plain-http"));
  EXPECT_THAT(refusal({"--sandbox", "none"}), HasSubstr("change the marks"));
  const Served first = course.serve_class();
  EXPECT_THAT(refusal({}), HasSubstr("another `judge serve`"));
}

}  // namespace
}  // namespace judge::test
