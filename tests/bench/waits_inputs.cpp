#include "waits_inputs.h"

#include "shell/files.h"
#include "support/sandbox.h"
#include "trace/lab_match.h"
#include "trace/recording/recorder.h"

#include <QTemporaryDir>

namespace kb {
namespace {

constexpr uint32_t kSeed = 8128;

// Once it has heard a match, it can record the same again as if it came later.
class Looper : public Recorder {
public:
    Looper() : Recorder(std::nullopt) {}

    void onApplied(const AppliedTick& applied) override { m_heard.emplace_back(applied); }
    void onState(const State& state) override { m_heard.emplace_back(state); }
    void onMeasurements(const Measurements& some) override { m_heard.emplace_back(some); }

    void loop(int32_t ticksHeard, int32_t ticksWanted)
    {
        for (int32_t done = 0; done < ticksWanted; done += ticksHeard) {
            for (auto& each : m_heard) {
                std::visit([&](auto& news) { recordLater(news, ticksHeard); }, each);
            }
        }
    }

    void forget() { m_heard.clear(); }

private:
    void recordLater(AppliedTick& applied, int32_t ticks)
    {
        applied.tick.count += ticks;
        Recorder::onApplied(applied);
    }

    void recordLater(State& state, int32_t ticks)
    {
        state.world.tick.count += ticks;
        for (Event& event : state.events) {
            event.tick.count += ticks;
        }
        Recorder::onState(state);
    }

    void recordLater(Measurements& some, int32_t ticks)
    {
        for (Sample& sample : some.samples) {
            sample.tick.count += ticks;
        }
        for (Correction& correction : some.corrections) {
            correction.tick.count += ticks;
            correction.noticed.count += ticks;
        }
        Recorder::onMeasurements(some);
    }

    std::vector<std::variant<AppliedTick, State, Measurements>> m_heard;
};

Bytes loopedMatch(int karts, int minutes)
{
    constexpr int kSeconds = 4;
    Looper looper;
    LabMatch match({.arena = readArena(townOf(karts * 15), "town"),
                    .karts = karts,
                    .seed = kSeed,
                    .link = loadLink("wifi"),
                    .watcher = &looper});
    match.play(Time(karts > kUsualMostKarts ? 4 : 20)); // until the fight is on
    looper.forget();
    match.play(Time(kSeconds));
    looper.loop(kSeconds * kTickRate, minutes * 60 * kTickRate);
    return looper.file();
}

} // namespace

std::string townOf(int shapes)
{
    constexpr std::array kKinds{"box", "ramp", "cylinder", "ball"};
    Random random{kSeed};
    const float half = 5 * std::sqrt(float(shapes));
    std::string text = boxAt({0, -1, 0}, {2 * half + 20, 1, 2 * half + 20});
    for (int index = 0; index < shapes; ++index) {
        text += boxAt({random.between(-half, half), 0, random.between(-half, half)},
                      {random.between(2, 5), random.between(1, 3), random.between(2, 7)},
                      random.between(0, 360), kKinds[index % kKinds.size()]);
    }
    return text + "[[spawn]]\nat = [0, 0, " + std::to_string(half + 6) + "]\ncopies = 4\n";
}

QString recordingOf(int karts, int minutes)
{
    static const QTemporaryDir kFolder;
    QString path = kFolder.filePath(QString("%1-%2.kbr").arg(karts).arg(minutes));
    if (!QFile::exists(path)) {
        writeFile(path, loopedMatch(karts, minutes));
    }
    return path;
}

} // namespace kb
