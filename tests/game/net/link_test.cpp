#include "support/checks.h"
#include "support/party.h"

using namespace kb;

class LinkTest : public QObject {
    Q_OBJECT

private slots:
    void descriptionsAreReadAsPeopleTypeThem()
    {
        QVERIFY(linkNamed("wifi") == linkNamed("rtt=120,jitter=20,loss=1"));
        QVERIFY(linkNamed("wifi") == linkNamed("loss = 1%, rtt=120ms , jitter=20.0"));
        QVERIFY(linkNamed("home,loss=5") == linkNamed("rtt=120,jitter=10,loss=5"));
        VERIFY_CONTAINS(complaintOf([] { linkNamed("dsl"); }), "'dsl' is not understood");
        VERIFY_CONTAINS(complaintOf([] { linkNamed("rtt=nan"); }),
                        "rtt must be a number from 0 to 2000");
        VERIFY_CONTAINS(complaintOf([] { linkNamed("loss=1,5"); }), "'5' is not understood");
        VERIFY_CONTAINS(complaintOf([] { linkNamed("up=no-such-file"); }),
                        "no-such-file: No such file");
        VERIFY_CONTAINS(complaintOf([] { parseTrace("5\r\n\r\n3\r\n", "t"); }), "t:3: ");
    }

    void aLossStallsWhatIsBehindItAndOrderIsKept()
    {
        Way way(1);
        const LinkProfile wifi = linkNamed("wifi");
        Spread delays;
        Time last{};
        for (int number = 0; number < 20'000; ++number) {
            const Time sent = 50ms * number;
            const Time arrival = way.arrival(sent, 80, wifi, nullptr);
            QVERIFY(arrival >= std::exchange(last, arrival));
            delays.add(toMilliseconds(arrival - sent));
        }
        VERIFY_WITHIN(delays.percentile(1), 40, 42);
        VERIFY_WITHIN(delays.percentile(50), 59, 62);
        VERIFY_WITHIN(delays.percentile(98.5), 170, 210); // behind a lost one
        VERIFY_WITHIN(delays.percentile(99.5), 220, 260); // the lost one
    }

    void aTraceGivesItsMomentsAndItsCapacityAndRepeats()
    {
        const auto trace = parseTrace("10\n20\n1000\n", "t");
        Way way(1);
        const auto arrivalMs = [&](Time sent, size_t bytes) {
            return rounded(toMilliseconds(way.arrival(sent, bytes, {}, trace.get())));
        };
        QCOMPARE(arrivalMs(0ms, 1000), 10);
        QCOMPARE(arrivalMs(1ms, 1000), 20);
        QCOMPARE(arrivalMs(30ms, 10), 1000);
        QCOMPARE(arrivalMs(5005ms, 10), 5010);
    }

    void afterAnOutageThereIsNoSnapFromTwoSecondsOn()
    {
        for (const int outageMs : {600, 1700, 4100}) {
            std::string moments;
            for (int moment = 1; moment < 60'000; moment += moment == 10'000 ? outageMs : 1) {
                moments += std::to_string(moment) + "\n";
            }
            Party party;
            const Member& member = party.join();
            LinkProfile link = linkNamed("home");
            link.up = link.down = parseTrace(moments, "outage");
            member.machine->player.link().setProfile(link);
            member.hands->script = slalom;
            party.run(fromMilliseconds(12'000 + outageMs) - party.network.now());
            QVERIFY(member.tally().correction.max() > 1);
            member.client().resetTally();
            party.run(10s);
            QCOMPARE(member.tally().correction.max(), 0.0F);
            QCOMPARE(member.tally().lostSeats, 0);
        }
    }
};

QTEST_APPLESS_MAIN(LinkTest)
#include "link_test.moc"
