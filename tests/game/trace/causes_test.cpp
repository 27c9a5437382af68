#include "support/checks.h"
#include "support/party.h"
#include "trace/causes.h"
#include "trace/csv.h"
#include "trace/diagnosis.h"

using namespace kb;

namespace {

constexpr ClientSettings kWatching{.inspect = {true, true}};

// Every label that a player's corrections got, as the watcher has them.
QStringList labelsOf(const Member& player, const Member& watcher)
{
    QStringList labels;
    for (const Correction& correction : watcher.notes.corrections()) {
        if (correction.seat == player.seat()) {
            labels << asText(describe(correction, watcher.notes.log.roster()));
        }
    }
    labels.removeDuplicates();
    return labels;
}

QStringList verdictOf(const Member& watcher)
{
    const Tick last = watcher.notes.log.extent()->last;
    QStringList texts;
    for (const Finding& finding : diagnose(watcher.notes.log, {last - 10 * kTickRate, last})) {
        texts << asText(finding.text).section(':', 0, 0);
    }
    return texts;
}

struct Foursome {
    Foursome()
    {
        for (const Member* member : members) {
            member->hands->script = slalom;
        }
        party.run(15s);
    }

    Party party{flatArena(500) + "[[spawn]]\nat = [250, 0, 0]\ncopies = 2\n"};
    std::array<const Member*, 4> members{&party.join("home", kWatching), &party.join(),
                                         &party.join(), &party.join()};
};

} // namespace

class CausesTest : public QObject {
    Q_OBJECT

private slots:
    void lateInput()
    {
        Party party;
        const Member& member = party.join();
        member.hands->script = slalom;
        party.warmUp();
        member.machine->player.link().setProfile(linkNamed("home,loss=5"));
        party.run(10s);
        QCOMPARE(labelsOf(member, member), QStringList{"Late input"});
    }

    void contact()
    {
        Party party(flatArena(4));
        const Member& rammed = party.join("rtt=300");
        const Member& rammer = party.join("home", kWatching);
        party.warmUp();
        rammer.hands->script = slalom;
        party.run(3s);
        QCOMPARE(labelsOf(rammed, rammer), QStringList{"Contact with P2"});
    }

    void hitByABulletThenByARocket()
    {
        Party party(flatArena(4) + "[[pickup]]\nat = [0, 0, 2]\nitem = 'rockets'\ncopies = 2\n");
        const Member& victim = party.join();
        const Member& shooter = party.join();
        party.warmUp();
        countPress(shooter.hands->input.firePresses);
        party.run(2s);
        countPress(shooter.hands->input.itemPresses);
        party.run(2s);
        QCOMPARE(labelsOf(victim, victim),
                 (QStringList{"Hit by P2's bullet", "Hit by P2's rocket"}));
    }

    void tuningChange()
    {
        Party party(flatArena(400));
        const Member& host = party.join();
        const Member& guest = party.join();
        guest.hands->input = kFullRight;
        party.warmUp();
        Tuning slippery;
        slippery["tyres.grip"] = 0.5F;

        // The news is held up on its way, past the tick that it names.
        std::string moments;
        const int stallFrom = rounded(toMilliseconds(guest.machine->clock));
        for (int moment = 1; moment < 20'000; moment += moment == stallFrom ? 700 : 1) {
            moments += std::to_string(moment) + "\n";
        }
        LinkProfile link = linkNamed("home");
        link.down = parseTrace(moments, "stall");
        guest.machine->player.link().setProfile(link);
        host.client().requestTuning(slippery);
        party.run(3s);
        QCOMPARE(labelsOf(guest, guest), QStringList{"Tuning change"});
    }

    void localHitch()
    {
        Party party;
        const Member& member = party.join();
        member.hands->script = slalom;
        party.warmUp();
        member.machine->frozenUntil = party.network.now() + 200ms;
        party.run(3s);
        QCOMPARE(labelsOf(member, member), QStringList{"Local hitch"});
    }

    void desyncWithItsTickAndField()
    {
        Party party(flatArena(400));
        const Member& watcher = party.join("home", kWatching);
        const Member& skewed = party.join("home", {.skew = true});
        party.warmUp();
        const Tick go = party.room().world().tick + kTickRate;
        skewed.hands->script = [go](const Sight& sight) {
            return sight.world.tick >= go ? kFullThrottle : Input{};
        };
        party.run(3s);
        QCOMPARE(labelsOf(skewed, watcher), QStringList{"Desync in kart[1].velocity.z"});
        VERIFY_WITHIN(skewed.tally().firstDesync.value().tick - go, 1, 3);
        QCOMPARE(watcher.tally().desyncs, 0);
        QCOMPARE(verdictOf(watcher), QStringList{"P2's client is out of sync"});
    }

    void theVerdictPointsAtOneImpairedClientThenAtTheServer()
    {
        Foursome four;
        const Member& watcher = *four.members[0];
        QCOMPARE(watcher.notes.log.sources().size(), 5U);
        QCOMPARE(verdictOf(watcher), QStringList());

        four.members[2]->machine->player.link().setProfile(linkNamed("far"));
        four.party.run(12s);
        QCOMPARE(verdictOf(watcher), QStringList{"P3's link is poor"});

        four.members[2]->machine->player.link().setProfile(linkNamed("home"));
        four.party.run(15s);
        for (int stall = 0; stall < 8; ++stall) {
            four.party.network.freezeServer(250ms);
            four.party.run(1500ms);
        }
        QCOMPARE(verdictOf(watcher), QStringList{"The server is slow"});
    }

    void theVerdictTellsAStalledMachineFromABadLink()
    {
        Foursome four;
        four.members[3]->machine->frozenUntil = four.party.network.now() + 600ms;
        four.party.run(4s);
        QCOMPARE(verdictOf(*four.members[0]).size(), 1);
        VERIFY_CONTAINS(verdictOf(*four.members[0])[0], "P4's machine stalled for 6");
    }

    void theLogKeepsTenMinutes()
    {
        TraceLog log(600 * kTickRate);
        for (uint32_t tick = 0; tick <= 700 * kTickRate; tick += 3) {
            log.add({{Sample({tick}, Seat(0))}, {}});
        }
        QCOMPARE(log.samplesOf(Seat(0)).size(), 12001U);
        QCOMPARE(log.extent()->first.count, 100U * kTickRate);
    }

    void csvKeepsNamesAsTextAndGapsAsGaps()
    {
        TraceLog log(std::nullopt);
        log.noteRoster({{{Roster::Driver::Person, "=1+1,\"x\""}}});
        Sample sample({7}, Seat(0));
        sample.set(Series::Correction, 0.25F);
        log.add({{sample},
                 {{.tick = {7},
                   .noticed = {7},
                   .seat = Seat(0),
                   .cause = Cause::LateInput,
                   .field = "spin"}}});
        const QStringList lines = asText(toCsv(log)).split('\n');
        QVERIFY(lines[0].startsWith("tick,seat,player,prediction_error_m,correction_m,"));
        QCOMPARE(lines[1],
                 QString("7,0,|'=1+1,||x|||,,0.25,,,,,,,,,,,,,,,,|late_input|,|Late input|,|spin|")
                     .replace('|', '"'));
    }
};

QTEST_APPLESS_MAIN(CausesTest)
#include "causes_test.moc"
