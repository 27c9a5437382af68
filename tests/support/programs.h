// The real programs, run as a user would.
#pragma once

#include "shell/online_player.h"
#include "support/party.h"

#include <QJsonObject>
#include <QProcess>

#include <source_location>

namespace kb {

// Generous, as tests share a slow machine. None of them asserts a speed.
inline constexpr int kPatienceMs = 20'000;

// Fails the current test function from a helper or a destructor, which QVERIFY cannot do. Outside
// a test function it aborts the process.
void failCurrentTest(const QString& message,
                     const std::source_location& location = std::source_location::current());

class Program : public QProcess {
public:
    // One of ours, or else one on the path.
    Program(const QString& name, const QStringList& arguments);
    // Stops the process with SIGINT, so that LeakSanitizer runs. Fails the test on a sanitizer
    // report, on a timeout, and on an unsuccessful exit that neither finish() returned nor kill()
    // caused.
    ~Program() override;

    // Keeps this process's own event loop running meanwhile. Gives -1 if it crashes or hangs.
    int finish();
    // As Ctrl+C does.
    void interrupt();
    // Sends SIGKILL, and records that the test expects that exit.
    void kill(); // NOLINT(bugprone-derived-method-shadowing-base-method)

    QString output;
    QString errors;
    QJsonObject json() const;

private:
    // Empty if the process ended as the test expects.
    QString describeUnexpectedExit() const;

    bool m_wasInterrupted = false;
    bool m_wasKilled = false;
    bool m_wasExitCodeReturned = false;
};

class RunningServer : public Program {
public:
    explicit RunningServer(const QStringList& arguments = {}, int port = 0);

    QUrl address(const QString& path = {}) const;

private:
    QUrl m_address;
};

// A player of the test's own on a real server.
struct Visitor {
    explicit Visitor(const QUrl& address, const RoomSetup& setup = {6, 0},
                     const std::string& password = {}, Transport transport = Transport::Auto);

    Client& client()
    {
        return *player.with([](Player& each) { return &each.client(); });
    }
    bool isSeated() { return client().replica() != nullptr; }
    const Kart& kart(int seat) { return client().replica()->confirmed().karts[seat]; }
    QString roomPath() { return "/room/" + QString::fromStdString(client().standing().roomCode); }

    std::shared_ptr<Hands> hands = std::make_shared<Hands>();
    OnlinePlayer player;
};

} // namespace kb
