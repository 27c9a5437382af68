// kartbattle-lab simulate: runs generated scenarios on all cores, and minimizes those that fail.

#include "lab/commands.h"
#include "lab/output.h"
#include "lab/scenario_assets.h"
#include "shell/files.h"
#include "simulator/scenario_generator.h"
#include "simulator/scenario_match.h"
#include "simulator/scenario_minimizer.h"
#include "tuning/input_error.h"

#include <QDir>
#include <QThread>

#include <atomic>
#include <charconv>
#include <csignal>
#include <future>
#include <mutex>

namespace kb {
namespace {

thread_local uint32_t currentSeed = 0;

// A crash is a failure too. The handler has been reset, so the signal then ends the process.
void printCrashedSeed(int signalNumber)
{
    constexpr std::string_view kPrefix = "\nkartbattle-lab: crashed on seed ";
    std::array<char, kPrefix.size() + 11> text{};
    char* end =
        std::to_chars(std::ranges::copy(kPrefix, text.begin()).out, &text.back(), currentSeed).ptr;
    *end++ = '\n';
    std::ignore = write(STDERR_FILENO, text.data(), size_t(end - text.data()));
    std::ignore = raise(signalNumber);
}

struct RunResult {
    std::optional<Violation> violation;
    int64_t simulatedMs = 0;
    int appliedEventCount = 0;
};

// With the defaults of `match`, so that `match --scenario` repeats the run.
RunResult runDraft(const ScenarioDraft& draft, const ScenarioAssets& assets)
{
    try {
        const Scenario scenario = readScenario(draft.serialize(), "scenario", assets,
                                               {{.arena = assets.loadArena(kStandardArena),
                                                 .link = assets.loadLink(kDefaultLabLink),
                                                 .transport = Transport::Auto}});
        ScenarioMatch match(scenario);
        match.play(scenario.duration);
        return {match.finish(), std::llround(match.getElapsedTime().count() * 1000),
                match.getAppliedEventCount()};
    } catch (const InputError& error) {
        return {Violation{"setup", error.what()}};
    }
}

struct SimulationOptions {
    uint32_t firstSeed = 1;
    int64_t runCount = 1;
    int64_t maxMinimizedCount = 0;
    QString outputDirectory;
    bool injectsDesync = false;

    ScenarioDraft generateDraft(uint32_t seed, const ScenarioAssets& assets) const
    {
        ScenarioDraft draft = generateScenario(seed, assets.arenaNames);
        if (injectsDesync) {
            draft.settings.emplace_back("skew = true");
        }
        return draft;
    }
    QString getOutputPath(uint32_t seed) const
    {
        return QDir(outputDirectory).filePath(QString("seed-%1.toml").arg(seed));
    }
};

class Simulation {
public:
    explicit Simulation(SimulationOptions options) : m_options(std::move(options)) {}

    // Each thread calls this, and takes the next seed until none is left.
    void runSeeds()
    {
        const ScenarioAssets assets = makeScenarioAssets();
        for (int64_t index = m_nextIndex++; index < m_options.runCount; index = m_nextIndex++) {
            currentSeed = m_options.firstSeed + uint32_t(index);
            const ScenarioDraft draft = m_options.generateDraft(currentSeed, assets);
            const RunResult result = runDraft(draft, assets);
            if (result.violation) {
                reportFailure(draft, *result.violation, assets);
            }
            const std::scoped_lock lock(m_mutex);
            m_simulatedMs += result.simulatedMs;
            m_appliedEventCount += result.appliedEventCount;
            showProgress(double(++m_finishedCount), double(m_options.runCount), "runs");
        }
    }

    bool hasFailures() const { return !m_failures.empty(); }

    Report buildReport() const
    {
        Report failures;
        for (const auto& [seed, invariant] : m_failures) {
            failures.push_back({std::to_string(seed), invariant});
        }
        return {{"run_count", double(m_finishedCount)},
                {"failure_count", double(m_failures.size())},
                {"simulated_seconds", std::round(double(m_simulatedMs) / 1000)},
                {"applied_event_count", double(m_appliedEventCount)},
                {"failures", failures}};
    }

private:
    void printLine(const std::string& text)
    {
        const std::scoped_lock lock(m_mutex);
        showProgress(1, 1);
        std::cerr << std::format("seed {}: {}\n", currentSeed, text);
    }

    void reportFailure(ScenarioDraft draft, Violation violation, const ScenarioAssets& assets)
    {
        printLine(violation.invariant + ": " + violation.detail);
        if (m_minimizedCount++ < m_options.maxMinimizedCount) {
            draft = minimizeScenario(draft, [&](const ScenarioDraft& candidate) {
                const std::optional<Violation> found = runDraft(candidate, assets).violation;
                const bool reproduces = found && found->invariant == violation.invariant;
                violation = reproduces ? *found : violation;
                return reproduces;
            });
        }
        const QString path = m_options.getOutputPath(currentSeed);
        writeFile(path, std::format("# Seed {}. {}: {}\n{}", currentSeed, violation.invariant,
                                    violation.detail, draft.serialize()));
        printLine(std::format("{} events reproduce it: kartbattle-lab match --scenario {}",
                              draft.events.size(), path.toStdString()));
        const std::scoped_lock lock(m_mutex);
        m_failures[currentSeed] = violation.invariant;
    }

    SimulationOptions m_options;
    std::atomic<int64_t> m_minimizedCount = 0;
    std::atomic<int64_t> m_nextIndex = 0;

    std::mutex m_mutex; // guards standard error and the members below
    int64_t m_finishedCount = 0;
    int64_t m_simulatedMs = 0;
    int64_t m_appliedEventCount = 0;
    std::map<uint32_t, std::string> m_failures;
};

} // namespace

int runSimulate(const QStringList& arguments)
{
    CommandLine line(
        "Draws a scenario of changes and faults from each seed, runs it in simulated time "
        "and checks the invariants. Exits with 1 if a run fails.");
    line.addArgument("simulate", "This command.");
    line.addOption("seed", "N", "The first seed; later runs count up from it.", "1");
    line.addOption("runs", "N", "How many scenarios to run.", "100");
    line.addOption("output", "DIRECTORY", "Where to write the scenario of each failure.", ".");
    line.addOption("minimize", "N", "How many failures to minimize; the rest are written as drawn.",
                   "10");
    line.addFlag("skew", "Put the first client's engine force 1% off, to see a failure.");
    line.addFlag("print", "Print the first seed's scenario file, and run nothing.");
    addJsonFlag(line);
    line.parse(arguments, 1, 1);

    const SimulationOptions options{.firstSeed = uint32_t(line.integer("seed", 0, UINT32_MAX)),
                                    .runCount = line.integer("runs", 1, INT32_MAX),
                                    .maxMinimizedCount = line.integer("minimize", 0, INT32_MAX),
                                    .outputDirectory = line.text("output"),
                                    .injectsDesync = line.has("skew")};
    if (line.has("print")) {
        std::cout << options.generateDraft(options.firstSeed, makeScenarioAssets()).serialize();
        return Fine;
    }
    requireWritable(options.getOutputPath(options.firstSeed));
    Simulation simulation(options);
    // A sanitizer keeps the handlers that it has installed.
    for (const int signalNumber : {SIGABRT, SIGSEGV, SIGFPE}) {
        struct sigaction action{};
        if (sigaction(signalNumber, nullptr, &action) == 0 && action.sa_handler == SIG_DFL) {
            action.sa_handler = printCrashedSeed;
            action.sa_flags = int(SA_RESETHAND);
            sigaction(signalNumber, &action, nullptr);
        }
    }
    std::vector<std::future<void>> workers(
        size_t(std::min<int64_t>(QThread::idealThreadCount(), options.runCount)));
    std::ranges::generate(workers, [&] {
        return std::async(std::launch::async, &Simulation::runSeeds, &simulation);
    });
    std::ranges::for_each(workers, &std::future<void>::get);
    printReport(line, simulation.buildReport());
    return simulation.hasFailures() ? FoundFault : Fine;
}

} // namespace kb
