#include <csignal>
#include <random>
#include <thread>

#include "server/state/submissions.hpp"
#include "support/served.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

/// Hands in again and again, as somebody would who resends a form until it is answered.
struct PersistentStudent {
  Client client;
  /// The programs that were acknowledged, by their paths.
  std::map<std::string, std::string> receipts;

  void keep_handing_in(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      const std::string program =
          fmt::format("{}# {} {}\n", Course::doubles, client.token, receipts.size());
      Answer answer;
      while (answer.status != 303 && (answer.status != 429 || !stop.stop_requested())) {
        std::this_thread::sleep_for(std::chrono::milliseconds(answer.status == 429 ? 100 : 10));
        answer =
            client.post("/problems/double/submit", {{"form", "one"}, {"files", program, "a.py"}});
        ASSERT_THAT(answer.status, testing::AnyOf(0, 303, 429)) << answer;
      }
      if (answer.status != 303) return;
      EXPECT_TRUE(receipts.emplace(answer.location(), program).second);
    }
  }
};

TEST(Durability, FiftyKillsUnderLoadLoseAndRepeatNothing) {
  const Course course;
  Served served = course.serve_class();
  std::vector<PersistentStudent> students;
  for (const char* login : {"ada", "bob", "cy", "teacher"})
    students.push_back({served.signed_in(login)});
  server::Database database(course.database());
  std::size_t kills_with_work = 0;
  {
    std::vector<std::jthread> threads;
    threads.reserve(students.size());
    for (PersistentStudent& student : students)
      threads.emplace_back([&](const std::stop_token& stop) { student.keep_handing_in(stop); });
    std::seed_seq seed{1};
    std::mt19937 random(seed);
    for (int kill = 0; kill < 50; ++kill) {
      // Now and then a judgement is awaited, so that kills fall in every stage on any machine.
      const auto queued = server::queued_submissions(database);
      while (kill % 5 == 0 && !queued.empty() &&
             server::find_submission(database, queued.front().id)->is_queued)
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
      std::this_thread::sleep_for(std::chrono::milliseconds(random() % 150));
      served.end();
      kills_with_work += server::queued_submissions(database).empty() ? 0 : 1;
      served.start();
    }
  }
  EXPECT_GE(kills_with_work, 40);
  std::size_t acknowledged = 0;
  for (auto& [client, receipts] : students) {
    acknowledged += receipts.size();
    for (const auto& [path, program] : receipts) {
      EXPECT_THAT(client.settled(path).body, HasSubstr("2 of 2 hidden cases passed"))
          << served.log();
      const auto id = std::stoll(fs::path(path).filename());
      EXPECT_EQ(server::files_of(database, id).at(0).content, program);
    }
  }
  server::Connection connection(course.database());
  EXPECT_EQ(connection.number("SELECT count(*) FROM submissions"), acknowledged);
  EXPECT_EQ(connection.number("SELECT count(*) FROM submissions WHERE times_judged = 1"),
            acknowledged);
  connection.run("PRAGMA integrity_check", {},
                 [](const server::Row& row) { EXPECT_EQ(row.bytes(0), "ok"); });
}

TEST(Durability, AFullDiskRefusesNewWorkAndKeepsTheRest) {
  if (run_program({"unshare", "-rm", "true"}).exit_code != 0) GTEST_SKIP() << "no user namespaces";
  const Course course;
  const fs::path disk = course / "disk";
  fs::create_directory(disk);
  const Served served(course / "course",
                      {"--roster", course / "roster.csv", "--data", disk / "data"},
                      {"unshare", "-rm", "sh", "-c",
                       R"(mount -t tmpfs -o size=16m none "$0" && TMPDIR=$0 exec "$@")", disk});
  Client ada = served.signed_in("ada");
  std::vector<std::string> paths;
  const std::string slow = std::string("import time\ntime.sleep(0.1)\n") + Course::doubles;
  paths.reserve(5);
  while (paths.size() < 5) paths.push_back(ada.hand_in("double", "a.py", slow));

  const std::string filler = fmt::format("/proc/{}/root{}/filler", served.pid(), disk.native());
  Answer refused;
  while (refused.status != 507 && paths.size() < 10) {
    run_program({"sh", "-c", "head -c 17000000 /dev/zero >> \"$0\"", filler});
    refused = ada.post("/problems/double/submit",
                       {{"files", slow + '#' + std::string(100'000, '-'), "a.py"}});
    if (refused.status == 303) paths.push_back(refused.location());
  }
  EXPECT_THAT(refused.body, HasSubstr("This was not saved"));
  // Long enough for judging to meet the full disk, and to try again.
  std::this_thread::sleep_for(std::chrono::seconds(1));
  EXPECT_EQ(ada.get("/history").status, 200);

  fs::remove(filler);
  for (const std::string& path : paths)
    EXPECT_THAT(ada.settled(path).body, HasSubstr("2 of 2 hidden cases passed")) << served.log();
  EXPECT_EQ(ada.get(fmt::format("/submissions/{}", paths.size() + 1)).status, 404);
}

TEST(Durability, AClassStaysAClassAndStoppingLeavesNoFiles) {
  const Course course;
  fs::create_directory(course / "temporary");
  Served first(course / "course", {"--roster", course / "roster.csv"},
               {"TMPDIR=" + (course / "temporary").native()});
  Client ada = first.signed_in("ada");
  const std::string path = ada.hand_in("double", "a.py", Course::doubles);
  ada.settled(path);
  first.end(SIGTERM);
  EXPECT_THAT(list_folder(course / "temporary"), testing::IsEmpty());

  const Served second(course / "course");
  EXPECT_EQ(second.announcement()["students"], 3);
  Client again(second.port());
  again.sign_in("ada", first.password_of("ada"));
  EXPECT_THAT(again.settled(path).body, HasSubstr("Accepted"));
}

TEST(Durability, NothingIsAcknowledgedOnceTheDataIsDeleted) {
  const Course course;
  const Served served = course.serve_class();
  Client ada = served.signed_in("ada");
  Client teacher = served.signed_in("teacher");
  ada.settled(ada.hand_in("double", "a.py", Course::doubles));
  fs::remove_all(course.database().parent_path());
  EXPECT_EQ(ada.post("/problems/double/submit", {{"files", "print(1)", "a.py"}}).status, 507);
  EXPECT_THAT(served.log(), HasSubstr("download a backup"));
  EXPECT_THAT(teacher.get("/backup").body, HasSubstr(Course::doubles));
}

TEST(Durability, TheWordsOfAFullDiskDoNotHoldAJudge) {
  const Course course;
  course.write("course/double/output_validator/check.py",
               "import sys\nsys.exit(42 if int(input()) else 43)\n");
  const Served served = course.serve_class({"--jobs", "1"});
  Client ada = served.signed_in("ada");
  const std::string path = ada.hand_in("double", "a.py", "print('No space left on device')\n");
  EXPECT_THAT(ada.settled(path).body, HasSubstr("Judge error"));
  EXPECT_THAT(served.log(), HasSubstr("'No space left on device'"));
}

}  // namespace
}  // namespace judge::test
