#include "shell/files.h"
#include "sim/contacts.h"
#include "sim/rules.h"
#include "support/checks.h"
#include "support/sandbox.h"

using namespace kb;

namespace {

Vec3 anywhereWithin(float extent, Random& random)
{
    return {random.between(-extent, extent), 0, random.between(-extent, extent)};
}

void joinAll(Sandbox& box)
{
    for (Seat seat{}; seat < box.world.endSeat(); ++seat) {
        box.commands.push_back({Command::Kind::Join, seat});
    }
}

float narrowestGap(const World& world)
{
    float narrowest = 1000;
    for (Seat first{}; first < world.endSeat(); ++first) {
        for (Seat second{}; second < first; ++second) {
            narrowest = std::min(
                narrowest, distance(world.karts[first].position(), world.karts[second].position()));
        }
    }
    return narrowest;
}

} // namespace

class CrowdTest : public QObject {
    Q_OBJECT

private slots:
    void theBroadPhaseFindsWhatASearchOfEveryKartWouldAndLittleMore()
    {
        Random random{1};
        Sandbox box(flatArena(), kMaxSeats);
        int spare = 0;
        for (const float extent : {5.0F, 150.0F, 1400.0F}) {
            for (Seat seat{}; seat < kMaxSeats; ++seat) {
                box.place(seat, anywhereWithin(extent, random)).state =
                    seat % 9 == 4 ? KartState::Waiting : KartState::Driving;
            }
            const BroadPhase karts(box.world);
            for (int trial = 0; trial < 3000; ++trial) {
                const Vec3 place = box.kart(random.below(kMaxSeats)).position() +
                                   anywhereWithin(trial % 2 == 0 ? 3 : extent, random);
                // Some ranges end exactly on a kart.
                const float range = trial % 3 == 0
                                        ? random.between(0, 4)
                                        : distance(place, box.kart(trial % kMaxSeats).position());
                const auto isWithin = [&](Seat seat) {
                    return distance(box.kart(seat).position(), place) <= range;
                };
                std::vector<Seat> wanted;
                for (Seat seat{}; seat < kMaxSeats; ++seat) {
                    if (box.kart(seat).onTrack() && isWithin(seat)) {
                        wanted.push_back(seat);
                    }
                }
                std::vector<Seat> found;
                for (const Seat seat : karts.near(place, range)) {
                    found.push_back(seat);
                }
                const auto dropped = std::erase_if(found, std::not_fn(isWithin));
                spare += trial % 3 == 0 && extent > 100 ? int(dropped) : 0;
                QCOMPARE(found, wanted);
            }
        }
        VERIFY_WITHIN(spare, 0, 2000);
    }

    // In the air and without drag, bumps are all that changes a level velocity.
    void aCrowdBumpsExactlyAsItWouldIfEveryPairWereTried()
    {
        Random random{2};
        int bumps = 0;
        for (int trial = 0; trial < 200; ++trial) {
            Sandbox box(flatArena(), kMaxSeats);
            box.tuning["air.drag"] = box.tuning["air.gravity"] = box.tuning["bumps.ram_damage"] = 0;
            box.tuning["bumps.kart_bounce"] = float(trial % 2);
            std::vector<Body> bodies;
            for (Seat seat{}; seat < kMaxSeats; ++seat) {
                box.place(seat, anywhereWithin(14, random) + kUp * 50, random.between(-kPi, kPi),
                          seat % 16 == 0 ? 60 : random.between(0, float(trial) / 8));
                bodies.push_back(box.body(seat));
            }
            for (size_t first = 0; first < bodies.size(); ++first) {
                for (size_t second = first + 1; second < bodies.size(); ++second) {
                    bumps += int(bump(bodies[first], bodies[second], box.tuning).has_value());
                }
            }
            box.tick();
            for (Seat seat{}; seat < kMaxSeats; ++seat) {
                QVERIFY(box.kart(seat).motion.velocity == Fixed3::from(bodies[seat].velocity));
            }
        }
        QVERIFY(bumps > 5000);
    }

    void theTriangleGridFindsWhatASearchOfEveryTriangleWould()
    {
        Random random{3};
        for (const QString& name : builtInArenas()) {
            const auto arena = loadArena(name);
            const std::vector<Triangle>& all = arena->solid.triangles();
            for (int trial = 0; trial < 500; ++trial) {
                const Triangle& chosen = all[random.below(int(all.size()))];
                const Vec3 point = mix(chosen.a, mix(chosen.b, chosen.c, random.between(0, 1)),
                                       random.between(0, 1)) +
                                   anywhereWithin(1, random);
                std::vector<const Triangle*> wanted;
                std::vector<const Triangle*> found;
                const auto keep = [&](std::vector<const Triangle*>& list, const Triangle& each) {
                    if (distance(each.nearestPoint(point), point) <= kHullRadius) {
                        list.push_back(&each);
                    }
                };
                std::ranges::for_each(all, [&](const Triangle& each) { keep(wanted, each); });
                arena->solid.visitAround(point, kHullRadius, kHullRadius,
                                         [&](const Triangle& each) { keep(found, each); });
                QVERIFY(found == wanted);
            }
        }
    }

    void aFullRoomIsOnTheGridInEveryArenaThoughNobodyMoves_data()
    {
        QTest::addColumn<QString>("source");
        for (const QString& name : builtInArenas()) {
            QTest::newRow(qPrintable(name)) << QString::fromStdString(loadArena(name)->source);
        }
        QTest::newRow("two points") << QString::fromStdString(flatArena());
    }

    void aFullRoomIsOnTheGridInEveryArenaThoughNobodyMoves()
    {
        QFETCH(QString, source);
        for (const Mode mode : {Mode::FreeForAll, Mode::CaptureTheFlag}) {
            Sandbox box(source.toStdString(), kMaxKarts);
            box.world.round.mode = mode;
            box.world.round.phase = Phase::Countdown;
            joinAll(box);
            box.run(box.tuning["rules.countdown_time"]);
            QCOMPARE(std::ranges::count_if(box.world.karts, &Kart::onTrack), kMaxKarts);
            VERIFY_WITHIN(narrowestGap(box.world), 2.9F, 1000);
            box.run(3);
            QCOMPARE(box.count(Event::Kind::Bump) + box.count(Event::Kind::Fall) +
                         box.count(Event::Kind::Rescue) + box.escapes,
                     0);
        }
    }

    void aTeamBattleOfACrowdGoesToAHigherScore()
    {
        for (const auto& [karts, target] : {std::pair(2, 20), {12, 20}, {13, 40}, {64, 120}}) {
            Sandbox box(flatArena(), karts);
            box.world.round.mode = Mode::TeamBattle;
            joinAll(box);
            box.tick();
            box.world.round.sides[0].score = target - 1;
            box.tick();
            QCOMPARE(box.count(Event::Kind::RoundOver), 0);
            box.world.round.sides[0].score = target;
            box.tick();
            QCOMPARE(box.count(Event::Kind::RoundOver), 1);
        }
    }

    void inLastKartStandingALatecomerRanksBelowAllWhoFought()
    {
        Sandbox box(flatArena(), kMaxKarts);
        box.world.round.mode = Mode::LastKart;
        box.tuning["rules.lives"] = 1;
        joinAll(box);
        box.commands.pop_back();
        box.run(20);
        box.kart(0).motion.position.y = toFixed(-100);
        box.commands = {{Command::Kind::Join, Seat(kMaxKarts - 1)}};
        box.tick();
        QCOMPARE(box.kart(0).state, KartState::Out);
        QCOMPARE(standings(box.world).back(), Seat(kMaxKarts - 1));
    }
};

QTEST_APPLESS_MAIN(CrowdTest)
#include "crowd_test.moc"
