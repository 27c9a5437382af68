// A recording is opened, sought, drawn, exported and verified. No mutation would get past the sums
// and the compression, so an input that is not itself a file is a chunk a step, packed here.

#include "debugger.h"
#include "net/frame.h"
#include "script.h"
#include "support/party.h"
#include "trace/lab_match.h"
#include "trace/recording/recorder.h"
#include "trace/recording/recording.h"
#include "tuning/input_error.h"
#include "yard.h"

namespace kb {
namespace {

constexpr size_t kMostChunks = 16;
constexpr int64_t kSeeks = 8;

Bytes packed(ByteView script)
{
    Bytes file;
    appendSignature(file);
    for (Step step : stepsOf(script, kMostChunks)) {
        const auto kind = Chunk::Kind(step.byte());
        const Tick first{step.word()};
        const Tick last{step.word()};
        appendChunk(file, kind, first, last, Tables::fromBytes(step.rest).value_or(Tables{}));
    }
    return file;
}

Bytes unpacked(const Bytes& file)
{
    Bytes script;
    for (const Chunk& chunk : splitChunks(file, "seed")) {
        Bytes head{uint8_t(chunk.kind)};
        appendWord(head, chunk.first.count);
        appendWord(head, chunk.last.count);
        appendStep(script, head, chunk.unpack()->toBytes());
    }
    return script;
}

void show(Recording& recording, Tick tick)
{
    const Stretch& stretch = recording.stretchAt(tick);
    const Bracket bracket = bracketIn(stretch.worlds, {tick, 0.5});
    Frame frame;
    for (Seat seat{}; seat < recording.seats(); ++seat) {
        frame.karts.push_back(bracket.kart(seat));
        bracket.addShots(seat, Shots::Bullets, frame.shots);
        bracket.addShots(seat, Shots::Others, frame.shots);
    }
    tuningsOf(stretch).at(tick);
}

void use(Recording& recording)
{
    const int64_t ticks = recording.last() - recording.first();
    expect(ticks >= 0, "a recording ends after it begins");
    for (int64_t seek = kSeeks; seek >= 0; --seek) {
        show(recording, recording.first() + int32_t(ticks * seek / kSeeks));
    }
    examine(recording.readErrors());
    recording.verify();
}

// Keeps a few snapshots from the thick of a fight.
struct Glimpse : Recorder {
    void onApplied(const AppliedTick& applied) override
    {
        if (open) {
            Recorder::onApplied(applied);
        }
    }
    void onState(const State& state) override
    {
        if (open) {
            Recorder::onState(state);
        }
    }
    void onMeasurements(const Measurements& measurements) override
    {
        if (open) {
            Recorder::onMeasurements(measurements);
        }
    }

    bool open = false;
};

Bytes recordFight(Mode mode, Time span)
{
    Glimpse glimpse;
    LabMatch match({.arena = readArena(kYard, "yard"),
                    .mode = mode,
                    .karts = 2,
                    .link = linkNamed("far"),
                    .watcher = &glimpse});
    match.play(6s);
    glimpse.open = true;
    match.play(span);
    return glimpse.file();
}

} // namespace

bool tryInput(ByteView input)
{
    try {
        const bool isFile = textOf(input).starts_with("KARTBATL");
        Recording recording(isFile ? Bytes(input.begin(), input.end()) : packed(input), "input");
        use(recording);
    } catch (const InputError&) {
        return false;
    }
    return true;
}

std::vector<Bytes> seedInputs()
{
    std::vector<Bytes> seeds{recordFight(Mode::FreeForAll, 300ms),
                             unpacked(recordFight(Mode::FreeForAll, 2500ms))};
    for (const Mode mode :
         {Mode::FreeForAll, Mode::TeamBattle, Mode::LastKart, Mode::CaptureTheFlag}) {
        seeds.push_back(unpacked(recordFight(mode, 400ms)));
    }
    return seeds;
}

} // namespace kb
