// The endpoints that are lists, as one table. The routes, `access` and the event feed all read it.
#pragma once

#include "server/api/objects.hpp"

namespace judge::server::api {

/// What one viewer's objects are made from.
struct Source {
  ContestView contest;
  Database& database;
  /// A visitor's is in no list.
  Account account;
};

/// Objects that are made a few at a time, as they are sent. It points into its Source.
struct Listing {
  std::size_t parts = 0;
  std::function<std::vector<Json>(std::size_t)> objects_in;
};

struct Collection {
  std::string_view type;
  Subject subject;
  /// `only` narrows submissions, judgements and runs to one submission's, which need not count.
  Listing (*list)(const Source& source, std::optional<SubmissionId> only);
  /// Of made-up values, for its keys.
  Json (*specimen)(const ContestView& contest);
};

/// Each comes after those that it refers to.
std::span<const Collection> collections();
/// It must exist.
const Collection& collection(std::string_view type);

/// None for others than the jury.
std::vector<Json> run_objects(const Source& source, const ShownSubmission& submission,
                              std::size_t judgement);
/// Without those of teams that have left the contest's files.
std::vector<ShownClarification> listed_clarifications(const ContestView& contest);

Json access_object(const ContestView& contest);

}  // namespace judge::server::api
