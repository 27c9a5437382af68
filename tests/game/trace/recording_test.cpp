#include "shell/files.h"
#include "sim/compare.h"
#include "support/checks.h"
#include "support/party.h"
#include "trace/csv.h"
#include "trace/diagnosis.h"
#include "trace/lab_match.h"
#include "trace/recording/recorder.h"

using namespace kb;

namespace {

// Records, and keeps what it was given to compare with.
struct Witness : Recorder {
    using Recorder::Recorder;

    void onState(const State& state) override
    {
        worlds.push_back(state.world);
        State recorded = state;
        recorded.world.karts[0].health -= int(state.world.tick == tamperAt);
        Recorder::onState(recorded);
    }
    void onRoster(const Roster& roster) override
    {
        log.noteRoster(roster);
        Recorder::onRoster(roster);
    }
    void onMeasurements(const Measurements& measurements) override
    {
        log.add(measurements);
        Recorder::onMeasurements(measurements);
    }

    std::vector<World> worlds;
    TraceLog log{std::nullopt};
    std::optional<Tick> tamperAt;
};

Bytes recordFight(Witness& witness, Time span = 15s)
{
    LabMatch match({.arena = loadArena("stadium"), .link = linkNamed("wifi"), .watcher = &witness});
    match.play(span);
    return witness.file();
}

QString complaintAbout(const Bytes& file)
{
    return complaintOf([&] { const Recording recording(file, "f.kbr"); });
}

} // namespace

class RecordingTest : public QObject {
    Q_OBJECT

private slots:
    void everyStateAndEveryErrorComesBack()
    {
        Witness witness;
        Recording recording(recordFight(witness), "f.kbr");
        QVERIFY(!recording.truncated());
        for (const World& world : witness.worlds | std::views::reverse) {
            QVERIFY(bracketIn(recording.stretchAt(world.tick).worlds, {world.tick}).before ==
                    world);
        }
        const TraceLog log = recording.readErrors();
        QCOMPARE(log.sources().size(), 7U);
        QCOMPARE(toCsv(log), toCsv(witness.log));
        QVERIFY(log.corrections(*log.extent()).size() > 50);
        QVERIFY(std::ranges::equal(log.corrections(*log.extent()),
                                   witness.log.corrections(*log.extent())));

        const Recording::Verdict verdict = recording.verify();
        QVERIFY(!verdict.desync);
        QCOMPARE(verdict.checkedTicks, recording.last() - recording.first());
    }

    void verifyNamesTheFirstTickAndField()
    {
        Witness honest;
        recordFight(honest, 4s);
        Witness witness;
        witness.tamperAt = honest.worlds[50].tick;
        const FirstDesync desync =
            Recording(recordFight(witness, 4s), "f.kbr").verify().desync.value();
        QCOMPARE(desync.tick, *witness.tamperAt);
        QCOMPARE(desync.field, "kart[0].health");
    }

    void aLaterViewOfADesyncNamesTheTickOnWhichItBegan()
    {
        Recorder recorder;
        LabMatch match({.arena = loadArena("stadium"), .skew = true, .watcher = &recorder});
        match.play(15s);
        Recording recording(recorder.file(), "f.kbr");
        const std::vector<Finding> findings =
            diagnose(recording.readErrors(), {recording.last() - 2 * kTickRate, recording.last()});
        const Tick began = match.tally().firstDesync.value().tick;
        VERIFY_CONTAINS(findings.at(0).text, QString("at tick %1.").arg(began.count));
    }

    void tuningChangesAndReconnectionsReplay()
    {
        Party party;
        Recorder recorder;
        const Member& host = party.join();
        auto& guest = party.network.add(
            {{party.roomPath()}, {.inspect = {.ticks = true}}, linkNamed("home")}, host.hands);
        guest.client().observe(recorder);
        host.hands->script = slalom;
        Tuning tuning;
        for (int step = 0; step < 100; ++step) {
            tuning["tyres.grip"] += 0.01F;
            host.client().requestTuning(tuning);
            party.run(100ms);
            if (step == 50) {
                guest.cable.cut();
            }
        }
        party.run(1s);
        Recording recording(recorder.file(), "f.kbr");
        const Recording::Verdict verdict = recording.verify();
        QVERIFY(!verdict.desync);
        VERIFY_WITHIN(double(verdict.checkedTicks) / (recording.last() - recording.first()), 0.9,
                      0.99);
        QVERIFY(tuningsOf(recording.stretchAt(recording.last())).at(recording.last()) == tuning);
    }

    void withoutInputsItPlaysButIsUnverifiable()
    {
        Party party;
        Recorder recorder;
        party.network.add({}, std::make_shared<Hands>()).client().observe(recorder);
        party.run(5s);
        Recording recording(recorder.file(), "f.kbr");
        QVERIFY(recording.last() - recording.first() > 4 * kTickRate);
        QCOMPARE(recording.verify().checkedTicks, 0);
    }

    void onlyTheLastStretchesAreKept()
    {
        Witness witness(5 * kTickRate);
        Recording recording(recordFight(witness), "f.kbr");
        VERIFY_WITHIN(recording.last() - recording.first(), 5 * kTickRate, 10 * kTickRate);
        QCOMPARE(recording.last(), witness.worlds.back().tick);
        QVERIFY(!recording.verify().desync);
    }

    void aFileCutAnywherePlaysUpToTheCutAndSaysSo()
    {
        Witness witness;
        const Bytes whole = recordFight(witness);
        int32_t longest = 0;
        for (size_t size = 12; size < whole.size(); size += size + 1500 < whole.size() ? 1499 : 7) {
            const Bytes cut(whole.begin(), whole.begin() + std::ptrdiff_t(size));
            if (longest == 0 && complaintAbout(cut).contains("cut short before its first moment")) {
                continue;
            }
            Recording recording(cut, "f.kbr");
            QVERIFY(recording.truncated());
            QVERIFY(recording.last() - recording.first() >= longest);
            QCOMPARE(recording.stretchAt(recording.last()).worlds.back().tick, recording.last());
            longest = recording.last() - recording.first();
        }
        QCOMPARE(longest, witness.worlds.back().tick - witness.worlds.front().tick);
    }

    void foreignNewerAndDamagedFilesAreNamedAsSuch()
    {
        Witness witness;
        const Bytes whole = recordFight(witness, 3s);
        VERIFY_CONTAINS(complaintAbout({}), "f.kbr: not a KartBattle recording");
        VERIFY_CONTAINS(complaintAbout(Bytes(100, 'x')), "f.kbr: not a KartBattle recording");
        Bytes changed = whole;
        changed[8] = 4;
        VERIFY_CONTAINS(complaintAbout(changed),
                        "a recording of format 4; this KartBattle reads up to format 3");
        for (size_t place = 12; place < whole.size(); place += place < 60 ? 1 : 211) {
            changed = whole;
            changed[place] ^= 0x10U;
            VERIFY_CONTAINS(complaintAbout(changed), "f.kbr: damaged");
        }
    }

    void aSmallFileCannotUnpackIntoGigabytesOfErrors()
    {
        constexpr int32_t kRows = 100'000;
        Witness witness;
        Bytes sound = recordFight(witness, 3s);
        sound.resize(splitChunks(sound, "f.kbr").back().packed.data() - sound.data() - 28);
        for (const auto& [table, chunks] : {std::pair("sample", 40), {"correction", 10}}) {
            Bytes file = sound;
            Tick tick{1000};
            for (int chunk = 0; chunk < chunks; ++chunk) {
                std::vector<Row<int>> rows(kRows);
                for (Row<int>& row : rows) {
                    row.tick = tick = tick + 1;
                }
                Tables tables;
                tables.put(table, rows, [](auto&, auto&) {});
                appendChunk(file, Chunk::Errors, {}, {}, tables);
            }
            QVERIFY(file.size() < 200'000);
            VERIFY_CONTAINS(complaintOf([&] { Recording(file, "f.kbr").readErrors(); }),
                            "f.kbr: holds more errors than");
        }
    }

    // As when a later version has dropped one field and gained another.
    void unknownColumnsAreSkippedAndMissingOnesKeepTheirDefaults()
    {
        Tables written;
        written.put<int>("kart", {{{5}, 0, 77}}, [](auto& visit, const int& value) {
            visit(Tables::anyNumber("nitro"), 123);
            visit(Tables::anyNumber("health"), value);
        });
        const auto rows =
            Tables::fromBytes(written.toBytes())
                .value()
                .get<Kart>("kart", [](auto& visit, Kart& kart) { visitFields(visit, kart); });
        QCOMPARE(rows.size(), 1U);
        QVERIFY(rows[0].value == Kart{.health = 77});
    }

    // The sanitize preset is what makes this one bite.
    void mangledTablesAreRefusedOrStillSafeToUse()
    {
        Witness witness;
        Recording recording(recordFight(witness, 3s), "f.kbr");
        const Bytes sound = tablesOf(recording.stretchAt(recording.last())).toBytes();
        Random random{1};
        int usable = 0;
        for (int trial = 0; trial < 300; ++trial) {
            Bytes bytes = sound;
            bytes[random.below(int(bytes.size()))] = uint8_t(random.next());
            const auto stretch =
                stretchFrom(Tables::fromBytes(bytes).value_or(Tables{}), 6,
                            recording.stretchAt(recording.first()).arena->pads.size());
            if (stretch && !stretch->applied.empty() && stretch->applied[0].inputs.size() == 6) {
                World world = stretch->worlds.back();
                Events events;
                step(world, stretch->applied[0].inputs, stretch->applied[0].commands,
                     *recording.stretchAt(recording.first()).arena, stretch->tunings[0].tuning,
                     events);
                ++usable;
            }
        }
        VERIFY_WITHIN(usable, 30, 299);
    }

    // Never make this file again: it stands for what users have saved. It is not verified, as the
    // physics may have changed since.
    void aFormatOneFileStillPlays()
    {
        const auto recording = loadRecording(sourcePath("tests/fixtures/format-1.kbr"));
        QCOMPARE(recording->stretchAt(recording->first()).arena->name, "Stadium");
        QCOMPARE(recording->last() - recording->first(), 495);
        const Stretch& stretch = recording->stretchAt(recording->last());
        QCOMPARE(stretch.roster.seats[0].name, "Bot 1");
        QCOMPARE(stretch.tunings[0].tuning["engine.force"], 2700.0F);
        const Kart& kart = stretch.worlds.back().karts[0];
        QCOMPARE(QString("%1 %2 %3 %4")
                     .arg(kart.motion.position.x)
                     .arg(kart.motion.position.z)
                     .arg(kart.motion.heading)
                     .arg(kart.health),
                 "-9298 23519 20814 100");
        const TraceLog log = recording->readErrors();
        QCOMPARE(log.sources().size(), 4U);
        QCOMPARE(log.corrections(*log.extent()).size(), 14U);
    }

    // The first six seconds of a file of that release.
    void aFormatTwoFileStillPlaysWithNoSketchInIt()
    {
        const auto recording = loadRecording(sourcePath("tests/fixtures/format-2.kbr"));
        QCOMPARE(recording->last() - recording->first(), 360);
        const Stretch& stretch = recording->stretchAt(recording->last());
        const World& world = stretch.worlds.back();
        QCOMPARE(stretch.arena->name, "Canyon");
        QCOMPARE(world.round.mode, Mode::CaptureTheFlag);
        QCOMPARE(std::ranges::count_if(world.karts, &Kart::onTrack), 12);
        QVERIFY(std::ranges::none_of(world.karts, &Kart::isSketch));
        QCOMPARE(recording->readErrors().sources().size(), 13U);
    }
};

QTEST_APPLESS_MAIN(RecordingTest)
#include "recording_test.moc"
