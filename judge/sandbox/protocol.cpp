#include "sandbox/protocol.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::size_t most_descriptors = 2;
constexpr Bytes longest_text = kib(128);

constexpr std::array list_members{&RunStrings::arguments, &RunStrings::environment,
                                  &RunStrings::readable, &RunStrings::hidden};

struct ControlBuffer {
  alignas(cmsghdr) std::array<char, CMSG_SPACE(most_descriptors * sizeof(int))> bytes{};
};

}  // namespace

// Each item is the number of its list, as one digit, then its bytes and a NUL.
std::string RunStrings::pack() const {
  std::string text;
  for (std::size_t list = 0; list < list_members.size(); ++list) {
    for (const std::string& item : this->*list_members[list]) {
      if (item.find('\0') != std::string::npos) throw Error("a command line holds a NUL byte");
      text.append(1, static_cast<char>('0' + list)).append(item).append(1, '\0');
    }
  }
  return text;
}

RunStrings RunStrings::unpack(std::string_view text) {
  RunStrings strings;
  for (const std::string_view item : split(text, '\0')) {
    if (!item.empty()) (strings.*list_members.at(item[0] - '0')).emplace_back(item.substr(1));
  }
  return strings;
}

bool send_message(const Fd& channel, const Message::Head& head, std::string_view text,
                  std::span<const int> descriptors) {
  if (text.size() > longest_text.count) {
    throw Error("a command line is longer than the limit of {} bytes", longest_text.count);
  }
  std::array parts{iovec{const_cast<Message::Head*>(&head), sizeof head},
                   iovec{const_cast<char*>(text.data()), text.size()}};
  msghdr message{.msg_iov = parts.data(), .msg_iovlen = parts.size()};
  ControlBuffer control;
  if (!descriptors.empty()) {
    message.msg_control = control.bytes.data();
    message.msg_controllen = CMSG_SPACE(descriptors.size_bytes());
    cmsghdr* header = CMSG_FIRSTHDR(&message);
    header->cmsg_len = CMSG_LEN(descriptors.size_bytes());
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(header), descriptors.data(), descriptors.size_bytes());
  }
  if (TEMP_FAILURE_RETRY(sendmsg(channel.number(), &message, MSG_NOSIGNAL)) >= 0) return true;
  if (errno == EPIPE || errno == ECONNRESET) return false;
  throw_errno("send to the sandbox");
}

std::optional<Message> receive_message(const Fd& channel) {
  Message received;
  std::array<char, longest_text.count> text;
  std::array parts{iovec{&received.head, sizeof received.head}, iovec{text.data(), text.size()}};
  ControlBuffer control;
  msghdr message{.msg_iov = parts.data(),
                 .msg_iovlen = parts.size(),
                 .msg_control = control.bytes.data(),
                 .msg_controllen = control.bytes.size()};
  const ssize_t size = TEMP_FAILURE_RETRY(recvmsg(channel.number(), &message, MSG_CMSG_CLOEXEC));
  if (size == 0 || (size < 0 && errno == ECONNRESET)) return std::nullopt;
  received.text.assign(text.data(),
                       checked(size, "receive from the sandbox") - sizeof(Message::Head));
  if (const cmsghdr* header = CMSG_FIRSTHDR(&message)) {
    for (std::size_t at = 0; CMSG_LEN(at) < header->cmsg_len; at += sizeof(int)) {
      int number = 0;
      std::memcpy(&number, CMSG_DATA(header) + at, sizeof number);
      received.descriptors.emplace_back(number);
    }
  }
  if ((message.msg_flags & MSG_CTRUNC) != 0) throw Error("too many files are open");
  return received;
}

}  // namespace judge
