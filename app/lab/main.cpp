// kartbattle-lab: the game without its window, for measuring and checking.

#include "lab/commands.h"
#include "shell/command_line.h"

#include <QCoreApplication>

namespace kb {
namespace {

struct LabCommand {
    const char* name;
    const char* summary;
    int (*run)(const QStringList&);
};

constexpr auto kCommands = std::to_array<LabCommand>({
    {"match", "Play bots against each other in simulated time, over a modelled link.", runMatch},
    {"simulate", "Run seeded scenarios of changes and faults, and check the invariants.",
     runSimulate},
    {"swarm", "Play bots on a real server, in real time.", runSwarm},
    {"replay", "Summarise, verify or export a recording.", runReplay},
    {"tuning", "List the parameters, with a preset's values.", runTuning},
    {"handling", "Measure how a preset drives, or aim for a figure.", runHandling},
    {"list", "List the arenas, modes and presets.", runList},
    {"bench", "Time the simulation, beside Bullet's stock vehicle.", runBench},
});

int dispatch()
{
    QStringList arguments = QCoreApplication::arguments();
    QString help = "Measures and checks KartBattle without its window.\n";
    for (const LabCommand& command : kCommands) {
        if (arguments.value(1) == command.name) {
            return command.run(arguments);
        }
        help += "\n  " + QString(command.name).leftJustified(10) + command.summary;
    }
    CommandLine line(help);
    line.addArgument("COMMAND", "One of the above. Each has its own --help.");
    line.parse(arguments.mid(0, 2), 1, 1);
    CommandLine::fail("'" + arguments[1] + "' is not a command. See --help.");
}

} // namespace
} // namespace kb

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    return kb::runProgram("kartbattle-lab", kb::dispatch);
}
