// The server process behind local play. It ends when its room does, so that friends can play on
// after the host has left it, and never outlives the app, however the app ends.
#pragma once

#include <QProcess>
#include <QUrl>

namespace kb {

class LocalServer {
public:
    // Returns once it listens: on loopback, or else on every network. Throws InputError.
    explicit LocalServer(bool openToNetwork);
    LocalServer(const LocalServer&) = delete;
    LocalServer& operator=(const LocalServer&) = delete;
    ~LocalServer();

    bool hasEnded() const { return m_process.state() == QProcess::NotRunning; }
    // On loopback.
    const QUrl& address() const { return m_address; }
    // By which others reach it.
    const QString& host() const { return m_host; }

private:
    QProcess m_process;
    QUrl m_address;
    QString m_host;
};

} // namespace kb
