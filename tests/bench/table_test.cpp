// The table of ./kart bench must fail on each metric that misses its limit.

#include "shell/files.h"
#include "support/checks.h"
#include "support/programs.h"

#include <QTemporaryDir>

using namespace kb;

namespace {

struct Metric {
    const char* key;
    double passingValue;
    double failingValue;
};

// The failing values are just past the limits in docs/performance.md, for supertuxkart.txt.
constexpr std::array kMetrics = std::to_array<Metric>({
    {"ws.down_payload_Bps", 1750, 1760},
    {"udp.down_payload_Bps", 1750, 1760},
    {"ws-canyon.down_payload_Bps", 1750, 1760},
    {"udp-canyon.down_payload_Bps", 1750, 1760},
    {"ws-10.wire_Bps", 5200, 5210},
    {"udp-10.wire_Bps", 5200, 5210},
    {"ws-50.cpu_ms_per_s_per_room", 4.2, 4.3},
    {"udp-50.cpu_ms_per_s_per_room", 4.2, 4.3},
    {"ws-10.memory_mb", 30, 28},
    {"udp-10.memory_mb", 30, 28},
    {"ws-50.memory_mb", 49, 51},
    {"udp-50.memory_mb", 49, 51},
    {"step.kart_step_ns", 1990, 2010},
    {"step.bullet_vehicle_step_ns", 8000, 7900},
    {"step-rooftops.kart_step_ns", 1990, 2010},
    {"step-rooftops.bullet_vehicle_step_ns", 8000, 7900},
    {"heap.ws", 0, 1},
    {"heap.udp", 0, 1},
    {"window.fps", 46, 44},
    {"window.gui_ms_per_frame", 1.9, 2.1},
    {"window.launch_s", 0.9, 1.1},
    {"window.memory_mb", 249, 251},
});

struct TableResult {
    int exitCode = 0;
    QString text;
};

// All metrics pass, except as `overrideLine` (key=value) replaces one.
TableResult runTable(const QString& overrideLine)
{
    QString lines;
    for (const Metric& metric : kMetrics) {
        lines += QString("%1=%2\n").arg(metric.key).arg(metric.passingValue);
    }
    const QTemporaryDir directory;
    const QString path = directory.filePath("metrics");
    writeFile(path, QString(lines + overrideLine + "\n").toUtf8());
    Program awk("awk", {"-f", sourcePath("tests/bench/table.awk"),
                        sourcePath("tests/bench/supertuxkart.txt"), path});
    const int exitCode = awk.finish();
    return {exitCode, awk.output + awk.errors};
}

} // namespace

class TableTest : public QObject {
    Q_OBJECT

private slots:
    void metricsWithinTheirLimitsPass()
    {
        const TableResult result = runTable({});
        QVERIFY2(result.exitCode == 0, qPrintable(result.text));
    }

    void eachMetricCanMissItsLimit()
    {
        for (const Metric& metric : kMetrics) {
            const TableResult result =
                runTable(QString("%1=%2").arg(metric.key).arg(metric.failingValue));
            QVERIFY2(result.exitCode == 1 && result.text.count("MISSED") == 1, metric.key);
        }
    }

    void aFailedMeasurementIsAnError()
    {
        for (const QString value : {"0", "-1", "nan", ""}) {
            const TableResult result = runTable("udp.down_payload_Bps=" + value);
            QCOMPARE(result.exitCode, 2);
            VERIFY_CONTAINS(result.text, "udp.down_payload_Bps must be a positive number");
        }
    }
};

QTEST_GUILESS_MAIN(TableTest)
#include "table_test.moc"
