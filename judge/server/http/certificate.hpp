#pragma once

#include <openssl/ssl.h>

#include <memory>

#include "server/http/listener.hpp"

namespace judge::http {

using TlsContext = std::shared_ptr<SSL_CTX>;

/// For serving TLS 1.2 or later. Throws Error, with the file and the remedy.
TlsContext make_tls_context(const Certificate& certificate);

}  // namespace judge::http
