// A contest that is being served, with its jury and two teams signed in.
#pragma once

#include "support/contest.hpp"

namespace judge::test {

struct HeldContest {
  explicit HeldContest(const ContestFolder& contest) : folder(contest), served(contest.serve()) {}

  /// The jury's page, once it has that text.
  Answer page_with(const std::string& path, const std::string& text) {
    Answer page = jury.get(path);
    const auto given_up = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (page.body.find(text) == std::string::npos) {
      const std::string since = page.find(R"re(data-since="(\d+)")re");
      if (since.empty() || std::chrono::steady_clock::now() > given_up)
        throw Error("{} never has {}: {}", path, text, page.body);
      page = jury.get(fmt::format("{}{}since={}", path,
                                  path.find('?') == std::string::npos ? '?' : '&', since));
    }
    return page;
  }

  /// Returns the jury's path of the submission, once it has a verdict or is held.
  std::string judged(Client& sender, const std::string& problem, const std::string& program) {
    const std::string path = "/jury" + sender.hand_in(problem, "main.py", program);
    jury.settled(path);
    return path;
  }

  std::string verdict_at(const std::string& path) {
    return jury.settled(path).find(R"re(id="verdict"><span[^>]*>([^<]*))re");
  }

  /// Makes `sloppy` wrong.
  void add_large_case() const {
    folder.write("spring/double/data/secret/large.in", "50000\n");
    folder.write("spring/double/data/secret/large.ans", "100000\n");
  }

  static constexpr const char* sloppy = "n = int(input())\nprint(2 * n if n < 10000 else 0)\n";

  const ContestFolder& folder;
  Served served;
  Client jury = ContestFolder::signed_in(served, "jury");
  Client t1 = ContestFolder::signed_in(served, "t1");
  Client t2 = ContestFolder::signed_in(served, "t2");
};

/// The first hidden field of that name, to be sent back.
inline http::Field hidden_field(const Answer& page, const std::string& name) {
  return {name, page.find(fmt::format(R"re(name="{}" value="([^"]*)")re", name))};
}

}  // namespace judge::test
