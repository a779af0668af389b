#include "server/queue/turns.hpp"

namespace judge::server {

void Turns::add(AccountId account, SubmissionId submission) {
  Line& line = lines_[account];
  if (line.waiting.empty()) order_.emplace(line.last_turn, account);
  line.waiting.push_back(submission);
}

std::optional<SubmissionId> Turns::take() {
  if (order_.empty()) return std::nullopt;
  const AccountId account = order_.extract(order_.begin()).mapped();
  Line& line = lines_.at(account);
  const SubmissionId submission = line.waiting.front();
  line.waiting.pop_front();
  line.last_turn = ++turns_;
  if (!line.waiting.empty()) order_.emplace(line.last_turn, account);
  return submission;
}

}  // namespace judge::server
