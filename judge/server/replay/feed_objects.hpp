// What is left of an event feed's objects after its last event, as far as ranking needs them.
#pragma once

#include "server/replay/recording.hpp"

namespace judge::server {

template <typename Object>
struct FeedCollection {
  struct Entry {
    /// Grows with each new id.
    std::size_t order = 0;
    Object object;
  };

  const Object* find(const std::string& id) const {
    const auto found = entries.find(id);
    return found == entries.end() ? nullptr : &found->second.object;
  }

  std::map<std::string, Entry> entries;
  std::size_t created = 0;
};

struct FeedObjects {
  struct Contest {
    /// With nothing but its title and rules.
    Recording recording;
    /// If there is one, only its teams are on the scoreboard.
    std::string main_group;
  };
  struct JudgementType {
    bool is_solved = false;
    std::optional<bool> has_penalty;
  };
  struct Problem {
    ContestProblem shown;
    double ordinal = 0;
    std::optional<double> max_score;
  };
  struct Group {
    TeamGroup shown;
    bool is_hidden = false;
  };
  struct Submission {
    std::string team;
    std::string problem;
    ContestTime time{};
  };
  struct Judgement {
    std::string submission;
    /// Empty unless it is finished and in force.
    std::string type;
    std::optional<double> score;
  };

  std::optional<Contest> contest;
  FeedCollection<JudgementType> judgement_types;
  FeedCollection<Problem> problems;
  FeedCollection<Group> groups;
  FeedCollection<Organization> organizations;
  FeedCollection<Team> teams;
  FeedCollection<Submission> submissions;
  FeedCollection<Judgement> judgements;
};

FeedObjects read_feed_objects(const fs::path& feed);

}  // namespace judge::server
