#include "server/state/database.hpp"

#include <sqlite3.h>

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "server/state/schema.hpp"

namespace judge::server {
namespace {

int bind_value(sqlite3_stmt* statement, int index, const SqlValue& value) {
  // SQLite takes a null pointer for NULL, whatever the size.
  const auto start = [](std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); };
  if (const auto* number = std::get_if<std::int64_t>(&value.held))
    return sqlite3_bind_int64(statement, index, *number);
  if (const auto* number = std::get_if<double>(&value.held))
    return sqlite3_bind_double(statement, index, *number);
  if (const auto* text = std::get_if<std::string_view>(&value.held)) {
    return sqlite3_bind_text64(statement, index, start(*text), text->size(), SQLITE_STATIC,
                               SQLITE_UTF8);
  }
  if (const auto* blob = std::get_if<Blob>(&value.held)) {
    return sqlite3_bind_blob64(statement, index, start(blob->bytes), blob->bytes.size(),
                               SQLITE_STATIC);
  }
  return sqlite3_bind_null(statement, index);
}

}  // namespace

std::int64_t Row::integer(int column) const { return sqlite3_column_int64(statement_, column); }

std::string Row::bytes(int column) const {
  const auto* start = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return {start, start + sqlite3_column_bytes(statement_, column)};
}

std::optional<double> Row::real(int column) const {
  if (sqlite3_column_type(statement_, column) == SQLITE_NULL) return std::nullopt;
  return sqlite3_column_double(statement_, column);
}

Connection::Connection(const fs::path& file) : file_(file), handle_(nullptr, sqlite3_close_v2) {
  sqlite3* opened = nullptr;
  const int status = sqlite3_open(file.c_str(), &opened);
  handle_.reset(opened);
  check(status);
  sqlite3_busy_timeout(opened, 10'000);
  run_script(
      "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA cache_size = -1024;"
      "PRAGMA journal_size_limit = 8388608");
}

void Connection::check(int status) const {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  const std::string message = fmt::format("{}: {}", file_.native(), sqlite3_errmsg(handle_.get()));
  if (status == SQLITE_FULL || status == SQLITE_IOERR) throw StorageFault("{}", message);
  const bool is_damaged = status == SQLITE_CORRUPT || status == SQLITE_NOTADB;
  throw Error("{}{}", message, is_damaged ? "; put a backup in its place" : "");
}

void Connection::run(const char* sql, SqlValues values,
                     const std::function<void(const Row&)>& on_row) {
  if (!statements_.contains(sql)) {
    sqlite3_stmt* prepared = nullptr;
    check(sqlite3_prepare_v2(handle_.get(), sql, -1, &prepared, nullptr));
    statements_.try_emplace(sql, prepared, sqlite3_finalize);
  }
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(statements_.at(sql).get(),
                                                                        sqlite3_reset);
  int index = 0;
  for (const SqlValue& value : values) check(bind_value(statement.get(), ++index, value));
  int status = 0;
  while ((status = sqlite3_step(statement.get())) == SQLITE_ROW) {
    if (on_row) on_row(Row(statement.get()));
  }
  check(status);
}

std::int64_t Connection::number(const char* sql, SqlValues values) {
  std::optional<std::int64_t> first;
  run(sql, values, [&](const Row& row) { first = first.value_or(row.integer(0)); });
  return first.value_or(0);
}

void Connection::run_script(const std::string& sql) {
  check(sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Connection::transaction(const std::function<void(Connection&)>& change) {
  // SQLite would go on writing to a file that has lost its name, and ends with this process.
  int has_moved = 0;
  sqlite3_file_control(handle_.get(), "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
  if (has_moved != 0) {
    throw StorageFault(
        "{}: has been deleted or moved; put it back, or download a backup from the teacher's first "
        "page before you stop the server",
        file_.native());
  }
  run("BEGIN IMMEDIATE");
  try {
    change(*this);
    run("COMMIT");
  } catch (...) {
    // On a full disk SQLite may have undone it already, and then this fails.
    sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

struct Database::State {
  explicit State(const fs::path& location) : file(location), writer(location) {}

  // The log is soon folded into the main file, so that a stopped server's data is that one file.
  void checkpoint_after_writes(const std::stop_token& stop) {
    std::unique_lock lock(write_mutex);
    while (written.wait(lock, stop, [&] { return has_unfolded_writes; })) {
      written.wait_for(lock, stop, std::chrono::milliseconds(200), [] { return false; });
      try {
        bool is_whole = false;
        writer.run("PRAGMA wal_checkpoint(PASSIVE)", {},
                   [&](const Row& row) { is_whole = row.integer(1) == row.integer(2); });
        has_unfolded_writes = !is_whole;
      } catch (const Error&) {
        // The log holds it all, and the next write tries again.
        has_unfolded_writes = false;
      }
      if (stop.stop_requested()) return;
    }
  }

  fs::path file;
  std::mutex write_mutex;
  Connection writer;
  bool has_unfolded_writes = true;
  std::condition_variable_any written;
  std::mutex readers_mutex;
  std::vector<std::unique_ptr<Connection>> idle_readers;
  std::jthread checkpointer;
};

Database::Database(const fs::path& file) : state_(std::make_unique<State>(file)) {
  migrate(state_->writer, file, schema_steps());
  state_->writer.run_script("PRAGMA journal_mode = WAL");
  state_->checkpointer =
      std::jthread([this](const std::stop_token& stop) { state_->checkpoint_after_writes(stop); });
}

Database::~Database() { state_->checkpointer = {}; }

void Database::read(const char* sql, SqlValues values,
                    const std::function<void(const Row&)>& on_row) {
  std::unique_ptr<Connection> reader;
  std::unique_lock lock(state_->readers_mutex);
  if (!state_->idle_readers.empty()) {
    reader = std::move(state_->idle_readers.back());
    state_->idle_readers.pop_back();
  }
  lock.unlock();
  if (!reader) reader = std::make_unique<Connection>(state_->file);
  reader->run(sql, values, on_row);
  lock.lock();
  state_->idle_readers.push_back(std::move(reader));
}

void Database::write(const std::function<void(Connection&)>& change) {
  const std::lock_guard lock(state_->write_mutex);
  state_->writer.transaction(change);
  state_->has_unfolded_writes = true;
  state_->written.notify_one();
}

void Database::write(const char* sql, SqlValues values) {
  write([&](Connection& connection) { connection.run(sql, values); });
}

void Database::copy_to(const fs::path& file) { read("VACUUM INTO ?", {file.native()}, {}); }

}  // namespace judge::server
