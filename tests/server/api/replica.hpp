// What a client of the event feed knows. It checks each event against the standard as it takes it.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>

namespace judge::test {

class Replica {
 public:
  /// By their ids. The contest and the state have the id "".
  using Objects = std::map<std::string, nlohmann::json>;

  /// Whole lines.
  void take(std::string_view lines);

  Objects operator[](const std::string& type) const;
  nlohmann::json state() const { return (*this)["state"][""]; }
  /// The last one's.
  const std::string& token() const { return token_; }

  static Objects by_id(const nlohmann::json& list);

 private:
  void check_references(const nlohmann::json& object) const;
  void check_unused(const std::string& type, const std::string& id) const;

  std::map<std::string, Objects> objects_;
  std::string token_;
};

}  // namespace judge::test
