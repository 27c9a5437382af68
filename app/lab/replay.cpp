#include "lab/commands.h"
#include "lab/output.h"
#include "shell/files.h"
#include "trace/csv.h"

#include <QFileInfo>

namespace kb {
namespace {

// Returns true if at least one tick was checked and none differed.
bool addVerdict(Recording& recording, Report& report)
{
    const Recording::Verdict verdict = recording.verify();
    const bool isVerifiable = verdict.checkedTicks > 0 || verdict.desync;
    if (!isVerifiable) {
        std::cerr << "kartbattle-lab: unverifiable: no tick was checked; a recording holds inputs "
                     "only if it was made with the inspection feed\n";
    }
    report.push_back({"verified", isVerifiable ? Figure::Value(!verdict.desync) : Figure::Value()});
    report.push_back(
        {"checked_fraction", ratioOf(verdict.checkedTicks, recording.last() - recording.first())});
    report.push_back({"first_desync", desyncOf(verdict.desync)});
    return isVerifiable && !verdict.desync;
}

} // namespace

int runReplay(const QStringList& arguments)
{
    CommandLine line("Summarises a recording. Exits with 1 if --verify finds a difference or can "
                     "check no tick.");
    line.addArgument("replay", "This command.");
    line.addArgument("FILE", "The recording.");
    line.addFlag(
        "verify",
        "Simulate it again from its inputs, and name the first tick and field that differ.");
    line.addOption("csv", "FILE", "Write every player's series.");
    addJsonFlag(line);
    line.parse(arguments, 2, 2);

    const QString path = line.arguments()[1];
    const std::unique_ptr<Recording> recording = loadRecording(path);
    if (recording->truncated()) {
        std::cerr << "kartbattle-lab: the recording is cut short; it is read up to the cut\n";
    }
    if (line.has("csv")) {
        if (QFileInfo(line.text("csv")) == QFileInfo(path)) {
            CommandLine::fail("--csv would overwrite the recording");
        }
        writeFile(line.text("csv"), toCsv(recording->readErrors()));
    }
    const int32_t ticks = recording->last() - recording->first();
    Report report{{"ticks", double(ticks)},
                  {"seconds", double(ticks) / kTickRate},
                  {"seats", double(recording->seats())},
                  {"arena", recording->stretchAt(recording->first()).arena->name},
                  {"truncated", recording->truncated()}};
    bool sound = true;
    if (line.has("verify")) {
        sound = addVerdict(*recording, report);
    } else {
        report.push_back({"verified", {}});
    }
    printReport(line, report);
    return sound ? Fine : FoundFault;
}

} // namespace kb
