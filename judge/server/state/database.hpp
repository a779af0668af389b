// The server's one SQLite file. A write is on the disk when it returns, and no reader waits for
// one.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "base/error.hpp"
#include "base/fd.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace judge::server {

/// The disk is full or failing. Nothing was changed.
class StorageFault : public Error {
  using Error::Error;
};

struct Blob {
  std::string_view bytes;
};

/// What stands for a ? in a statement.
struct SqlValue {
  SqlValue(std::integral auto number) : held(static_cast<std::int64_t>(number)) {}
  SqlValue(double number) : held(number) {}
  SqlValue(std::string_view text) : held(text) {}
  SqlValue(const std::string& text) : held(std::string_view(text)) {}
  SqlValue(Blob blob) : held(blob) {}
  template <typename Value>
  SqlValue(const std::optional<Value>& value) {
    if (value) held = SqlValue(*value).held;
  }

  std::variant<std::monostate, std::int64_t, double, std::string_view, Blob> held;
};
using SqlValues = std::initializer_list<SqlValue>;

class Row {
 public:
  explicit Row(sqlite3_stmt* statement) : statement_(statement) {}

  /// These two give 0 and "" for NULL.
  std::int64_t integer(int column) const;
  std::string bytes(int column) const;
  std::optional<double> real(int column) const;

 private:
  sqlite3_stmt* statement_;
};

/// For one thread at a time. `sql` is always a literal: its prepared form is kept by its address.
class Connection {
 public:
  explicit Connection(const fs::path& file);

  void run(const char* sql, SqlValues values = {},
           const std::function<void(const Row&)>& on_row = {});
  /// The first column of the first row, or 0.
  std::int64_t number(const char* sql, SqlValues values = {});
  /// Several statements.
  void run_script(const std::string& sql);
  /// It is undone if `change` throws.
  void transaction(const std::function<void(Connection&)>& change);

 private:
  void check(int status) const;

  fs::path file_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
  std::map<const char*, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> statements_;
};

class Database {
 public:
  /// Makes the file if it is missing, and brings it to the newest schema.
  explicit Database(const fs::path& file);
  ~Database();

  void read(const char* sql, SqlValues values, const std::function<void(const Row&)>& on_row);
  /// Each is one transaction.
  void write(const std::function<void(Connection&)>& change);
  void write(const char* sql, SqlValues values);

  /// A whole and consistent copy, as a new file.
  void copy_to(const fs::path& file);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace judge::server
