#include "arena/shapes.h"
#include "shell/files.h"
#include "support/checks.h"
#include "support/sandbox.h"

using namespace kb;

class ArenaTest : public QObject {
    Q_OBJECT

private slots:
    void ownTrigonometryAgreesWithTheLibrary()
    {
        for (int step = -700; step <= 700; ++step) {
            const float angle = float(step) / 100;
            VERIFY_WITHIN(sine(angle) - std::sin(angle), -2e-6F, 2e-6F);
            VERIFY_WITHIN(cosine(angle) - std::cos(angle), -2e-6F, 2e-6F);
            VERIFY_WITHIN(wrapped(angleOf(std::sin(angle), std::cos(angle)) - angle) / kDegree,
                          -0.1F, 0.1F);
        }
    }

    void shapesFaceOutward()
    {
        for (const Shape& shape : {boxShape({2, 3, 4}, 0.5F), rampShape({2, 3, 4}),
                                   cylinderShape({2, 3, 4}, 7, 0), ballShape({2, 3, 4}, 8)}) {
            for (const Triangle& triangle : shape) {
                QVERIFY(dot(triangle.normal, triangle.a - Vec3{0, 0.5F, -0.1F}) > 0);
            }
        }
    }

    void everySpawnPointHasRoomForAKart()
    {
        for (const QString& name : builtInArenas()) {
            const auto arena = loadArena(name);
            QVERIFY(arena->spawnPoints.size() >= kUsualMostKarts);
            for (const Place& point : arena->spawnPoints) {
                const Vec3 hull = point.ground + kUp * kRideHeight;
                QCOMPARE(arena->solid.sweepSphere(hull, forwardOf(point.heading) * 3, kHullRadius),
                         1.0F);
            }
        }
    }

    void battleArenasAreFairAndLightToDraw()
    {
        for (const char* name : {"stadium", "rooftops", "canyon", "harbour"}) {
            const auto arena = loadArena(name);
            const auto areOpposite = [](Vec3 a, Vec3 b) {
                return distance(turned(a, kPi), b) < 0.1F;
            };
            QVERIFY(areOpposite(arena->bases[0], arena->bases[1]));
            for (const Place& point : arena->spawnPoints) {
                QVERIFY(std::ranges::any_of(arena->spawnPoints, [&](const Place& other) {
                    return areOpposite(point.ground, other.ground);
                }));
            }
            for (const Pad& pad : arena->pads) {
                QVERIFY(std::ranges::any_of(arena->pads, [&](const Pad& other) {
                    return other.item == pad.item && areOpposite(pad.ground, other.ground);
                }));
            }
            for (const Surface surface : {Surface::Ice, Surface::Boost}) {
                QVERIFY(std::ranges::count(arena->solid.triangles(), surface, &Triangle::surface) >
                        0);
            }
            QVERIFY(arena->faces.size() < 7000);
        }
    }

    void copiesStandAroundTheCentre()
    {
        const auto arena = readArena(flatArena(40), "a.toml");
        QCOMPARE(arena->spawnPoints.size(), 2U);
        VERIFY_WITHIN(distance(arena->spawnPoints[1].ground, {0, 0, -20}), 0, 1e-3F);
        VERIFY_WITHIN(forwardOf(arena->spawnPoints[1].heading).z, 0.999F, 1.001F);
    }

    void aRingWithNoLipIsABowl()
    {
        const auto arena = readArena(
            flatArena() + "[[ring]]\nat = [0, 0, 0]\nsize = [20, 2, 20]\nsides = 64\nlip = 0\n",
            "a.toml");
        const auto heightAt = [&](float x) {
            const RayHit hit = arena->solid.castRay({x, 10, 0}, kUp * -20).value();
            return hit.normal.y > 0 ? 10 - 20 * hit.share : -1;
        };
        VERIFY_WITHIN(heightAt(3), -0.01F, 0.01F);
        VERIFY_WITHIN(heightAt(7.5F), 0.98F, 1.02F);
    }

    void rowsStepAndSignsAreSeenButNotSolid()
    {
        const auto plain = readArena(flatArena(), "a.toml");
        const auto arena =
            readArena(flatArena() + "[[spawn]]\nat = [1, 0, 0]\nrepeat = 3\nstep = [4, 0, 0]\n"
                                    "[[sign]]\nat = [0, 0, 0]\ntext = 'l 1'\n",
                      "a.toml");
        VERIFY_WITHIN(distance(arena->spawnPoints.at(4).ground, {9, 0, 0}), 0, 1e-3F);
        QCOMPARE(arena->faces.size() - plain->faces.size(), 2U * (7 + 8));
        QCOMPARE(arena->solid.triangles().size(), plain->solid.triangles().size());
    }

    void withoutBasesTheFurthestSpawnPointsServe()
    {
        const auto arena = readArena(flatArena(40) + "[[spawn]]\nat = [0, 0, 0]\n", "a.toml");
        VERIFY_WITHIN(distance(arena->bases[0], arena->bases[1]), 39.9F, 40.1F);
    }

    void windowsLineEndsAndAByteOrderMarkChangeNothing()
    {
        const auto clean = loadArena("stadium");
        const auto saved = readArena(
            "\xef\xbb\xbf" + asText(clean->source).replace("\n", "\r\n").toStdString(), "a.toml");
        QCOMPARE(saved->faces.size(), clean->faces.size());
        QVERIFY(saved->spawnPoints.back().ground == clean->spawnPoints.back().ground);
    }

    void mistakesAreNamedWithTheirLine_data()
    {
        QTest::addColumn<QString>("addition");
        QTest::addColumn<QString>("complaint");
        QTest::newRow("typo") << "[[box]]\nat = [0, 0, 0]\nsise = [1, 1, 1]"
                              << "a.toml:10: unknown name 'sise'; did you mean 'size'?";
        QTest::newRow("missing") << "[[ramp]]\nat = [0, 0, 0]" << "a.toml:8: 'size' is missing";
        QTest::newRow("nan") << "[[spawn]]\nat = [nan, 0, 0]"
                             << "a.toml:9: at must be a number from -500 to 500";
        QTest::newRow("comma in a list")
            << "[[spawn]]\nat = [1,5, 0, 0]" << "a.toml:9: at must be three numbers";
        QTest::newRow("floating") << "[[spawn]]\nat = [0, 9, 0]"
                                  << "a.toml:8: this point, or a copy of it, is not on the ground";
        QTest::newRow("item") << "[[pickup]]\nat = [0, 0, 0]\nitem = 'rocket'"
                              << "did you mean 'rockets'?";
        QTest::newRow("colour") << "[[box]]\nat = [0, 0, 0]\nsize = [1, 1, 1]\ncolor = 'red'"
                                << "a.toml:11: color must look like";
        QTest::newRow("triangles")
            << QString("[[cylinder]]\nat = [9, 0, 9]\nsize = [1, 1, 1]\nsides = 64\ncopies = 64\n")
                   .repeated(9)
            << "more than 100000 triangles";
        QTest::newRow("size") << QString("#").repeated(300'000)
                              << "larger than the limit of 256 KiB";
        QTest::newRow("nesting") << QString("a.").repeated(50'000) + "a = 1"
                                 << "a.toml:8: more than 120 dots";
    }

    void mistakesAreNamedWithTheirLine()
    {
        QFETCH(QString, addition);
        QFETCH(QString, complaint);
        VERIFY_CONTAINS(
            complaintOf([&] { readArena(flatArena() + addition.toStdString(), "a.toml"); }),
            complaint);
    }
};

QTEST_APPLESS_MAIN(ArenaTest)
#include "arena_test.moc"
