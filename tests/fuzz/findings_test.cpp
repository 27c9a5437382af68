// Inputs that once broke a parser or the code behind it.

#include "support/checks.h"
#include "trace/recording/chunks.h"

using namespace kb;

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    // A row is one byte here, next to nothing once compressed, and hundreds when it has been read.
    void aTableOfMillionsOfRowsIsRefused()
    {
        const auto tableOf = [](uint8_t rowsBy16384) {
            const auto header =
                std::to_array<uint8_t>({0, 1, 1, 't', 0x80, 0x80, rowsBy16384, 1, 1, 'c'});
            Bytes bytes(header.size() + size_t{16384} * rowsBy16384);
            std::ranges::copy(header, bytes.begin());
            return bytes;
        };
        QVERIFY(Tables::fromBytes(tableOf(8)));
        QVERIFY(!Tables::fromBytes(tableOf(127)));
    }

    // Their default is no seat, by which `step` would index its karts.
    void aTableWithoutItsSeatColumnStillNamesASeat()
    {
        constexpr auto kNoColumns = [](auto&, auto&) {};
        constexpr auto kFields = [](auto& visit, auto& value) { visitFields(visit, value); };
        Tables tables;
        tables.put<int>("bare", {{}}, kNoColumns);
        QCOMPARE(tables.get<Command>("bare", kFields).at(0).value.seat, FirstSeat);
        QCOMPARE(tables.get<Projectile>("bare", kFields).at(0).value.owner, FirstSeat);
    }
};

QTEST_APPLESS_MAIN(FindingsTest)
#include "findings_test.moc"
