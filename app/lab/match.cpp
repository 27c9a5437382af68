#include "lab/commands.h"
#include "lab/output.h"
#include "lab/scenario_assets.h"
#include "shell/files.h"
#include "shell/match_options.h"
#include "simulator/scenario_match.h"
#include "trace/recording/recorder.h"

namespace kb {
namespace {

void playWithProgress(auto& match, double seconds)
{
    constexpr int kSliceSeconds = 10;
    for (int played = 0; played < seconds; played += kSliceSeconds) {
        match.play(Time(std::min<double>(kSliceSeconds, seconds - played)));
        showProgress(played + kSliceSeconds, seconds);
    }
}

// An option on the command line overrides the file's key of that name.
Scenario loadScenario(const CommandLine& line, const Scenario& defaults)
{
    std::vector<std::string> overriddenKeys;
    for (const char* key : {"karts", "seconds", "seed", "arena", "mode", "skill", "tuning", "link",
                            "view", "transport", "netcode", "skew"}) {
        if (line.has(key)) {
            overriddenKeys.emplace_back(key);
        }
    }
    if (line.has("no-items")) {
        overriddenKeys.emplace_back("items");
    }
    const QString path = line.text("scenario");
    return readScenario(readFile(path, kMaxScenarioBytes), path.toStdString(), makeScenarioAssets(),
                        defaults, overriddenKeys);
}

// The report and the recording end with the match's time, before the recovery that is checked.
int runScenario(const CommandLine& line, const Scenario& scenario, const auto& saveRecording)
{
    ScenarioMatch match(scenario);
    playWithProgress(match, scenario.duration.count());
    Report report = match.buildReport();
    saveRecording();
    const std::optional<Violation> violation = match.finish();
    report.push_back({"violation", {}});
    if (violation) {
        report.back().value = violation->invariant + ": " + violation->detail;
    }
    printReport(line, report);
    return violation ? FoundFault : Fine;
}

} // namespace

int runMatch(const QStringList& arguments)
{
    CommandLine line(
        "Runs a real room and a real client for each kart, driven by bots, in simulated time. "
        "Exits with 1 after a desync, an escape or a lost seat; with a scenario, if it breaks an "
        "invariant.");
    line.addArgument("match", "This command.");
    line.addOption("karts", "N", "How many karts. Default: 6, or 4 peers.");
    line.addOption("seconds", "S", "How long to play.", QString::number(kDefaultMatchSeconds));
    line.addOption("seed", "N", "The same seed gives the same report.", "1");
    addMatchOptions(line, kDefaultLabLink);
    line.addOption("scenario", "FILE", "Apply a TOML list of timed changes and faults.");
    line.addOption("record", "FILE", "Save the match, with everyone's errors.");
    line.addFlag("skew",
                 "Put the first client's engine force 1% off, which the desync check must catch.");
    addJsonFlag(line);
    line.parse(arguments, 1, 1);

    MatchOptions options = readMatchOptions(line);
    const double seconds = line.number("seconds", 0.1, 86400);
    if (line.has("record")) {
        requireWritable(line.text("record"));
    }
    const int karts = line.has("karts") ? int(line.integer("karts", 1, kMaxKarts))
                      : options.netcode == Netcode::Server ? RoomSetup{}.karts
                                                           : kMaxPeers;
    fitToKarts(options, karts, line);
    Recorder recorder(std::nullopt);
    const auto saveRecording = [&] {
        if (line.has("record")) {
            writeFile(line.text("record"), recorder.file());
        }
    };
    const LabMatchSetup setup{.arena = options.arena,
                              .tuning = options.tuning,
                              .mode = options.mode,
                              .items = options.items,
                              .skill = options.skill,
                              .karts = karts,
                              .seed = uint32_t(line.integer("seed", 0, UINT32_MAX)),
                              .link = options.link,
                              .view = options.view,
                              .skew = line.has("skew"),
                              .watcher = line.has("record") ? &recorder : nullptr,
                              .transport = options.transport,
                              .netcode = options.netcode};
    if (line.has("scenario")) {
        return runScenario(line, loadScenario(line, {setup, Time(seconds)}), saveRecording);
    }
    LabMatch match(setup);
    playWithProgress(match, seconds);
    printReport(line, match.report());
    saveRecording();
    return match.foundFault() ? FoundFault : Fine;
}

} // namespace kb
