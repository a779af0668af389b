#include "support/browser.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <map>

#include "sandbox/host.hpp"
#include "support/command.hpp"

namespace judge::test {

using nlohmann::json;

std::string Browser::obstacle() {
  if (!find_program("chromium")) return "chromium is not installed";
  const bool has_sandbox =
      geteuid() == 0 || run_program({"unshare", "--user", "true"}).exit_code == 0;
  return has_sandbox ? "" : "chromium needs user namespaces for its own sandbox";
}

Browser::Browser() {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "make a socket pair");
  channel_ = Fd(ends[0]);
  const timeval patience{.tv_sec = 120};
  setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  // It reads commands from descriptor 3 and answers on 4. No other host than this one resolves.
  std::vector<std::string> command{"/bin/sh",
                                   "-c",
                                   "exec \"$@\" 3<&0 4>&0 </dev/null",
                                   "sh",
                                   find_program("chromium").value(),
                                   "--headless",
                                   "--remote-debugging-pipe",
                                   "--disable-gpu",
                                   "--disable-quic",
                                   "--no-first-run",
                                   "--disable-sync",
                                   "--disable-background-networking",
                                   "--disable-component-update",
                                   "--disable-extensions",
                                   "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost",
                                   "--no-proxy-server",
                                   "--window-size=1280,900",
                                   "--user-data-dir=" + profile_.path().native()};
  if (geteuid() == 0) command.emplace_back("--no-sandbox");
  command.emplace_back("about:blank");
  pid_ = start_with_channel(command, Fd(ends[1]));
  const json target = call("Target.createTarget", {{"url", "about:blank"}});
  session_ = call("Target.attachToTarget",
                  {{"targetId", target["targetId"]}, {"flatten", true}})["sessionId"];
  for (const char* method : {"Page.enable", "Runtime.enable", "Log.enable"}) call(method);
}

// It ends when its channel closes.
Browser::~Browser() {
  channel_ = Fd();
  wait_for(pid_);
}

json Browser::receive() {
  while (unread_.find('\0') == std::string::npos) {
    std::array<char, 65536> buffer;
    const ssize_t count = read(channel_.number(), buffer.data(), buffer.size());
    if (count <= 0) throw Error("the browser stopped answering");
    unread_.append(buffer.data(), count);
  }
  const std::size_t end = unread_.find('\0');
  json message = json::parse(unread_.substr(0, end));
  unread_.erase(0, end + 1);
  const std::string event = message.value("method", "");
  if (event == "Page.loadEventFired") is_loaded_ = true;
  const bool is_error = event == "Log.entryAdded" && message["params"]["entry"]["level"] == "error";
  if (event == "Runtime.exceptionThrown" || is_error) complaints_.push_back(message.dump());
  return message;
}

json Browser::call(const std::string& method, const json& parameters) {
  json request{{"id", ++calls_}, {"method", method}, {"params", parameters}};
  if (!session_.empty()) request["sessionId"] = session_;
  channel_.write(request.dump() + '\0');
  json reply;
  while (!reply.contains("id") || reply["id"] != calls_) reply = receive();
  if (reply.contains("error")) throw Error("{}: {}", method, reply.dump());
  return reply["result"];
}

void Browser::open(const fs::path& page) { go_to("file://" + page.native()); }

void Browser::go_to(const std::string& url) {
  navigate_by([&] { call("Page.navigate", {{"url", url}}); });
}

void Browser::navigate_by(const std::function<void()>& action) {
  is_loaded_ = false;
  action();
  while (!is_loaded_) receive();
}

void Browser::wait_until(const std::string& condition) {
  evaluate(fmt::format(R"(new Promise((resolve, reject) => {{
    setTimeout(() => reject(new Error("the page says: " + document.body.innerText)), 100000);
    const check = () => ({}) ? resolve(true) : setTimeout(check, 10);
    check();
  }}))",
                       condition));
}

void Browser::type(const std::string& text) { call("Input.insertText", {{"text", text}}); }

void Browser::click(const std::string& selector) {
  json event = evaluate(fmt::format(R"({{
    const element = document.querySelector({});
    element.scrollIntoView({{block: "center"}});
    const box = element.getClientRects()[0];
    ({{x: box.x + box.width / 2, y: box.y + box.height / 2, button: "left", clickCount: 1}});
  }})",
                                    json(selector).dump()));
  for (const char* step : {"mousePressed", "mouseReleased"}) {
    event["type"] = step;
    call("Input.dispatchMouseEvent", event);
  }
}

std::string Browser::text_of(const std::string& selector) {
  return evaluate(fmt::format("document.querySelector({}).innerText", json(selector).dump()));
}

json Browser::evaluate(const std::string& expression) {
  json result = call("Runtime.evaluate",
                     {{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}});
  if (result.contains("exceptionDetails")) throw Error("{}: {}", expression, result.dump());
  return result["result"]["value"];
}

void Browser::press(const std::string& key) {
  const std::map<std::string, int> codes{{"Tab", 9}, {"Enter", 13}, {"Escape", 27}};
  json event{{"type", "keyDown"}, {"key", key}};
  if (codes.contains(key)) event["windowsVirtualKeyCode"] = codes.at(key);
  if (key.size() == 1 || key == "Enter") event["text"] = key == "Enter" ? "\r" : key;
  call("Input.dispatchKeyEvent", event);
  event["type"] = "keyUp";
  call("Input.dispatchKeyEvent", event);
}

}  // namespace judge::test
