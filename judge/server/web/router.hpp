// Takes each request through the guards and the table of access to its route.
//
// A GET with the parameter `since`, a Changes::Version, first waits for news: of the submission's
// student, or else of the visitor's own work, or for a teacher of the class's. A route whose
// subject is the contest also waits for what is public.
#pragma once

#include <array>

#include "server/http/work_queue.hpp"
#include "server/web/request_turns.hpp"
#include "server/web/site.hpp"
#include "server/web/streams.hpp"

namespace judge::server {

class Router {
 public:
  Router(Site& site, std::vector<Route> routes);

  http::Handler handler();

 private:
  struct Exchange;

  std::variant<http::Response, Bytes> admit(const http::Request& request);
  void handle(http::Request request, http::Reply reply);
  /// Calls answer_or_wait() on the route's threads, and answers for it if it throws.
  void schedule(const std::shared_ptr<Exchange>& exchange, RequestTurns::Turn turn = nullptr);
  /// Takes `turn`, unless it has been given one.
  void answer_or_wait(const std::shared_ptr<Exchange>& exchange, RequestTurns::Turn& turn);
  const Route& route_for(const http::Request& request) const;

  Site& site_;
  std::vector<Route> routes_;
  RateLimit requests_{300, std::chrono::milliseconds(20)};
  RequestTurns turns_;
  Streams streams_;
  /// By Workload.
  std::array<http::WorkQueue, 4> workers_{{{4, 8192}, {2, 1024}, {1, 1024}, {2, 16}}};
};

}  // namespace judge::server
