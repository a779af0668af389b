#include "server/queue/turns.hpp"

namespace judge::server {

void Turns::add(AccountId account, SubmissionId submission) {
  Line& line = lines_[account];
  if (line.waiting.empty() && !line.is_in_turn) order_.emplace(line.last_turn, account);
  line.waiting.push_back(submission);
}

Turn Turns::take() {
  const AccountId account = order_.extract(order_.begin()).mapped();
  Line& line = lines_.at(account);
  const Turn turn{account, line.waiting.front()};
  line.waiting.pop_front();
  line.last_turn = ++turns_;
  line.is_in_turn = true;
  return turn;
}

void Turns::end(const Turn& turn) {
  Line& line = lines_.at(turn.account);
  line.is_in_turn = false;
  if (!line.waiting.empty()) order_.emplace(line.last_turn, turn.account);
}

}  // namespace judge::server
