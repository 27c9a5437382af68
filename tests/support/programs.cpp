#include "support/programs.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QTest>

#include <csignal>
#include <iostream>
#include <sys/prctl.h>

namespace kb {

void failCurrentTest(const QString& message, const std::source_location& location)
{
    if (!QTest::currentTestFunction()) {
        qFatal("%s", qPrintable(message));
    }
    // QTest truncates a failure message to about 1 KiB, and a sanitizer report is longer.
    const QString summary = message.section('\n', 0, 0);
    if (summary != message) {
        std::cerr << message.toStdString() << '\n';
    }
    QTest::qFail(qPrintable(summary), location.file_name(), int(location.line()));
}

Program::Program(const QString& name, const QStringList& arguments)
{
    // Nothing outlives a test that crashes.
    setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGKILL); });
    const QString beside = QCoreApplication::applicationDirPath() + "/" + name;
    // QProcess breaks under ThreadSanitizer, so that build's server is run by another's tests.
    const QString ours =
        name == "kartbattle-server" ? qEnvironmentVariable("KB_SERVER", beside) : beside;
    start(name.startsWith("kartbattle") ? ours : name, arguments);
}

Program::~Program()
{
    waitForStarted(kPatienceMs);
    if (!m_wasInterrupted) { // a second SIGINT would terminate it before LeakSanitizer runs
        interrupt();
    }
    const bool hasTimedOut = state() != NotRunning && !waitForFinished(kPatienceMs);
    if (hasTimedOut) {
        kill();
        waitForFinished();
    }
    errors += readAllStandardError();
    const QString failure = hasTimedOut
                                ? QString("did not exit within %1 ms of SIGINT").arg(kPatienceMs)
                                : describeUnexpectedExit();
    if (!failure.isEmpty()) {
        failCurrentTest(QFileInfo(program()).fileName() + " " + failure + "\n" + errors);
    }
}

QString Program::describeUnexpectedExit() const
{
    // AddressSanitizer exits with 1, which a test may expect for another reason.
    const QRegularExpressionMatch report =
        QRegularExpression("SUMMARY: \\w+Sanitizer: .*").match(errors);
    if (report.hasMatch()) {
        return "reported " + report.captured();
    }
    if (error() == FailedToStart) {
        return "did not start: " + errorString();
    }
    if (exitStatus() == NormalExit) {
        return exitCode() == 0 || m_wasExitCodeReturned
                   ? QString()
                   : QString("exited with status %1").arg(exitCode());
    }
    // After a CrashExit, exitCode() is the signal number. Our programs must handle SIGINT.
    const bool handlesInterrupt = QFileInfo(program()).fileName().startsWith("kartbattle");
    const bool isExpected = (exitCode() == SIGKILL && m_wasKilled) ||
                            (exitCode() == SIGINT && m_wasInterrupted && !handlesInterrupt);
    return isExpected ? QString() : QString("was terminated by signal %1").arg(exitCode());
}

void Program::interrupt()
{
    if (processId() > 0) {
        m_wasInterrupted = true;
        ::kill(int(processId()), SIGINT);
    }
}

void Program::kill()
{
    m_wasKilled = true;
    QProcess::kill();
}

int Program::finish()
{
    const bool finished =
        QTest::qWaitFor([this] { return state() == NotRunning; }, 3 * kPatienceMs);
    output += readAllStandardOutput();
    errors += readAllStandardError();
    m_wasExitCodeReturned = finished && error() != FailedToStart && exitStatus() == NormalExit;
    return m_wasExitCodeReturned ? exitCode() : -1;
}

QJsonObject Program::json() const
{
    return QJsonDocument::fromJson(output.toUtf8()).object();
}

RunningServer::RunningServer(const QStringList& arguments, int port)
    : Program("kartbattle-server", QStringList{"--port", QString::number(port)} + arguments)
{
    waitForReadyRead(kPatienceMs);
    output = readLine();
    m_address = output.trimmed().section(' ', -1);
    if (m_address.port() <= 0) {
        failCurrentTest("kartbattle-server printed no address to connect to: " + output);
    }
}

QUrl RunningServer::address(const QString& path) const
{
    QUrl url = m_address;
    url.setPath(path);
    return url;
}

Visitor::Visitor(const QUrl& address, const RoomSetup& setup, const std::string& password,
                 Transport transport)
    : player(address,
             {{.name = "Visitor", .setup = setup, .password = password},
              {.inspect = {.ticks = true}, .transport = transport}},
             hands)
{}

} // namespace kb
