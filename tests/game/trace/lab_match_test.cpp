#include "shell/files.h"
#include "shell/report_output.h"
#include "support/checks.h"
#include "support/party.h"
#include "trace/lab_match.h"

#include <QJsonDocument>
#include <QJsonObject>

using namespace kb;

namespace {

struct Figures {
    double operator()(const char* key, const char* part = nullptr) const
    {
        return (part ? json[key][part] : json[key]).toDouble(std::nan(""));
    }

    QJsonObject json;
};

Figures play(const char* link, uint32_t seed, Time span = 120s)
{
    LabMatch match({.arena = loadArena("stadium"), .seed = seed, .link = linkNamed(link)});
    match.play(span);
    return {QJsonDocument::fromJson(toJson(match.report())).object()};
}

void verifyARealAndSoundFight(const Figures& figure)
{
    VERIFY_WITHIN(figure("distance_m") / figure("seconds"), 8, 23);
    QVERIFY(figure("hits") >= 100 && figure("contacts") >= 20 && figure("eliminations") >= 10);
    QCOMPARE(figure("desyncs"), 0.0);
    QCOMPARE(figure("corrections", "desync"), 0.0);
    QCOMPARE(figure("escapes"), 0.0);
    QCOMPARE(figure("lost_seats"), 0.0);
    VERIFY_WITHIN(figure("checked_fraction"), 0.95, 1);
}

} // namespace

class LabMatchTest : public QObject {
    Q_OBJECT

private slots:
    // Both presets run this, so g++ and clang must agree. A change to the game changes the hash.
    void sixBotsOnHomeMeetTheirTargetsAndThePinnedHash()
    {
        const Figures figure = play("home", 1);
        verifyARealAndSoundFight(figure);
        QCOMPARE(figure("prediction_error_m", "p50"), 0.0);
        VERIFY_WITHIN(figure("prediction_error_m", "p95"), 0, 0.1);
        VERIFY_WITHIN(figure("hit_agreement"), 0.99, 1);
        VERIFY_WITHIN(figure("false_hits"), 0, 0.01);
        VERIFY_WITHIN(figure("interpolation_delay_ms", "p50"), 50, 110);
        VERIFY_WITHIN(figure("input_lead_ms", "p50"), 0, 50);
        VERIFY_WITHIN(figure("contact_gap_m", "p95"), 0, 1);
        VERIFY_WITHIN(figure("underrun_fraction"), 0, 0.001);
        QCOMPARE(figure("snaps"), 0.0);
        QCOMPARE(figure.json["world_hash"].toString(), "dccdc5c550e0ce03");
    }

    void sixBotsOnWifiMeetTheirTargets()
    {
        const Figures figure = play("wifi", 2);
        verifyARealAndSoundFight(figure);
        QCOMPARE(figure("prediction_error_m", "p50"), 0.0);
        VERIFY_WITHIN(figure("prediction_error_m", "p95"), 0, 0.25);
        VERIFY_WITHIN(figure("hit_agreement"), 0.97, 1);
        VERIFY_WITHIN(figure("false_hits"), 0, 0.01);
        VERIFY_WITHIN(figure("interpolation_delay_ms", "p50"), 50, 150);
        VERIFY_WITHIN(figure("input_lead_ms", "p50"), 0, 67);
        VERIFY_WITHIN(figure("contact_gap_m", "p95"), 0, 1.5);
        VERIFY_WITHIN(figure("underrun_fraction"), 0, 0.03);
        VERIFY_WITHIN(figure("snaps"), 0, 2);
    }

    void onAnAwfulLinkNobodyDesyncsOrLosesASeat()
    {
        const Figures figure = play("awful", 3);
        verifyARealAndSoundFight(figure);
        QCOMPARE(figure("snaps_outside_outages"), 0.0);
    }

    void theSameSeedGivesTheSameReportAndAnotherDoesNot()
    {
        const QJsonObject first = play("wifi", 4, 10s).json;
        QCOMPARE(play("wifi", 4, 10s).json, first);
        QVERIFY(play("wifi", 5, 10s).json["world_hash"] != first["world_hash"]);
    }

    void noTuningDesyncsOrLetsAnythingEscape()
    {
        Random random{9};
        const auto arenas = loadBattleArenas();
        for (uint32_t seed = 0; seed < 12; ++seed) {
            LabMatch match({.arena = arenas[seed % arenas.size()],
                            .tuning = randomTuning(random),
                            .mode = Mode(seed % 4),
                            .karts = 4,
                            .seed = seed,
                            .link = linkNamed("home")});
            match.play(20s);
            QVERIFY2(!match.foundFault(), toTable(match.report()).constData());
            QVERIFY(match.tally().ticksChecked > 4000);
        }
    }

    void theRefereeSeesAnEscape()
    {
        Sandbox box(flatArena() + boxAt({}, {10, 3, 0.1F}));
        box.place(0, {0, 0, 1});
        const World before = box.world;
        box.place(0, {0, 0, -1});
        QCOMPARE(countEscapes(before, box.world, {}, *box.arena), 1);
        box.world.projectiles.push_back({.position = Fixed3::from({0, 1, 1}),
                                         .stride = Fixed3::from({0, 0, -2}),
                                         .reach = 256});
        QCOMPARE(countEscapes(box.world, box.world, {}, *box.arena), 1);
    }
};

QTEST_APPLESS_MAIN(LabMatchTest)
#include "lab_match_test.moc"
