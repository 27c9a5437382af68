// Program must fail the test that owns it when its process ends in an unexpected way.

#include "support/checks.h"
#include "support/programs.h"

using namespace kb;

class ChildProcessTest : public QObject {
    Q_OBJECT

private slots:
    void anUnexpectedExitFailsTheTest_data()
    {
        QTest::addColumn<QString>("onInterrupt");
        QTest::addColumn<QString>("expectedFailure");
        QTest::newRow("success") << "exit 0" << "";
        QTest::newRow("status") << "exit 23" << "sh exited with status 23";
        QTest::newRow("signal") << "kill -KILL $$" << "sh was terminated by signal 9";
        QTest::newRow("sanitizer")
            << "echo 'SUMMARY: AddressSanitizer: 8 byte(s) leaked' >&2; exit 0"
            << "sh reported SUMMARY: AddressSanitizer: 8 byte(s) leaked";
    }

    void anUnexpectedExitFailsTheTest()
    {
        QFETCH(QString, onInterrupt);
        QFETCH(QString, expectedFailure);
        qputenv("KB_ON_INTERRUPT", onInterrupt.toUtf8());
        Program test(QCoreApplication::applicationFilePath(), {"destroyRunningShell"});
        qunsetenv("KB_ON_INTERRUPT");
        QCOMPARE(test.finish(), expectedFailure.isEmpty() ? 0 : 1);
        VERIFY_CONTAINS(test.output, expectedFailure);
        test.errors.clear(); // it repeats the shell's report
    }

    // Run in a child process by the test above, which sets the shell's SIGINT handler.
    void destroyRunningShell()
    {
        Program shell("sh", {"-c", "trap \"$0\" INT; echo ready; while :; do sleep 0.05; done",
                             qEnvironmentVariable("KB_ON_INTERRUPT", "exit 0")});
        QVERIFY(shell.waitForReadyRead(kPatienceMs));
    }
};

QTEST_GUILESS_MAIN(ChildProcessTest)
#include "child_process_test.moc"
