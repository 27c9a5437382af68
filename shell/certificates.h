// Certificate files, and whom this program believes about a server. Everything here throws
// InputError.
#pragma once

#include "shell/command_line.h"

#include <QSslConfiguration>

namespace kb {

void addAuthorityOption(CommandLine& line);

// Adds a private authority to the system's, for every later connection.
void trustAuthority(const QString& path);

// For a server. The key may be in the certificate's file, after or before the chain.
QSslConfiguration loadServerCertificate(const QString& certificatePath, const QString& keyPath);

} // namespace kb
