#include "server/http/certificate.hpp"

#include <openssl/err.h>
#include <openssl/x509v3.h>

#include <system_error>

namespace judge::http {
namespace {

// Takes the first of OpenSSL's errors, which is the cause of the others.
[[noreturn]] void throw_tls_error(const fs::path& file, std::string_view role,
                                  std::string_view remedy) {
  const auto code = ERR_get_error();
  ERR_clear_error();
  if (ERR_SYSTEM_ERROR(code)) {
    throw Error("{}: cannot read the {}: {}; give a file that you may read", file.native(), role,
                std::generic_category().message(ERR_GET_REASON(code)));
  }
  const char* reason = ERR_reason_error_string(code);
  throw Error("{}: cannot use it as the {} ({}); {}", file.native(), role,
              reason ? reason : "no reason given", remedy);
}

TlsContext context_with_chain(const fs::path& chain) {
  ERR_clear_error();
  TlsContext context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  if (!context) throw Error("cannot start OpenSSL");
  // Otherwise OpenSSL asks for a pass phrase at the terminal.
  SSL_CTX_set_default_passwd_cb(context.get(), [](char*, int, int, void*) { return -1; });
  if (SSL_CTX_use_certificate_chain_file(context.get(), chain.c_str()) != 1) {
    throw_tls_error(chain, "certificate",
                    "give --cert a PEM file that has BEGIN CERTIFICATE, such as fullchain.pem");
  }
  return context;
}

}  // namespace

bool Certificate::covers(std::string_view name) const {
  const TlsContext context = context_with_chain(chain);
  X509* own = SSL_CTX_get0_certificate(context.get());
  if (is_ip_address(name)) return X509_check_ip_asc(own, std::string(name).c_str(), 0) == 1;
  // To OpenSSL a first dot stands for any name beneath.
  return !name.empty() && !name.starts_with('.') &&
         X509_check_host(own, name.data(), name.size(), 0, nullptr) == 1;
}

TlsContext make_tls_context(const Certificate& certificate) {
  TlsContext context = context_with_chain(certificate.chain);
  SSL_CTX* raw = context.get();
  if (SSL_CTX_use_PrivateKey_file(raw, certificate.key.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(raw) != 1) {
    throw_tls_error(certificate.key, "key",
                    fmt::format("give --key the PEM private key that {} was made with, and "
                                "remove any pass phrase with `openssl pkey`",
                                certificate.chain.native()));
  }
  SSL_CTX_set_min_proto_version(raw, TLS1_2_VERSION);
  SSL_CTX_set_options(raw, SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_mode(raw, SSL_MODE_RELEASE_BUFFERS | SSL_MODE_ENABLE_PARTIAL_WRITE |
                            SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
  // Clients resume by tickets, which cost us no memory.
  SSL_CTX_set_session_cache_mode(raw, SSL_SESS_CACHE_OFF);
  return context;
}

}  // namespace judge::http
