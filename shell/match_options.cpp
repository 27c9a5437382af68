#include "shell/match_options.h"

#include "net/view.h"
#include "shell/files.h"
#include "shell/text.h"
#include "sim/modes/modes.h"

namespace kb {

std::vector<std::string_view> modeKeys()
{
    std::vector<std::string_view> keys;
    std::ranges::transform(kModes, std::back_inserter(keys), &ModeRules::key);
    return keys;
}

void addModeOption(CommandLine& line, const QString& help)
{
    QStringList keys;
    std::ranges::transform(modeKeys(), std::back_inserter(keys), toQt);
    line.addOption("mode", keys.join('|'), help, keys[0]);
}

Mode readModeOption(const CommandLine& line)
{
    return Mode(line.choice("mode", modeKeys()));
}

void addTransportOption(CommandLine& line)
{
    line.addOption("transport", "auto|ws|udp",
                   "How inputs and snapshots travel; auto takes UDP whenever it works.", "auto");
}

Transport readTransportOption(const CommandLine& line)
{
    return Transport(line.choice("transport", kTransportNames));
}

bool needsCrowdArena(int karts)
{
    return karts > 2 * kUsualMostKarts;
}

void fitToKarts(MatchOptions& options, int karts, const CommandLine& line)
{
    if (needsCrowdArena(karts) && !line.has("arena")) {
        options.arena = loadArena(options.arenaSource = kCrowdArena);
    }
    const Netcode netcode = options.netcode;
    if (netcode != Netcode::Server && karts > kMaxPeers) {
        CommandLine::fail(QString("--netcode %1 is for up to %2 karts, not %3")
                              .arg(toQt(kNetcodeNames[size_t(netcode)]))
                              .arg(kMaxPeers)
                              .arg(karts));
    }
}

void addMatchOptions(CommandLine& line, const QString& standardLink)
{
    line.addOption("arena", "NAME|FILE", "The arena of a new room.", kStandardArena);
    addModeOption(line, "The rules of a new room.");
    line.addFlag("no-items", "Leave the pads of a new room empty.");
    line.addOption("skill", "easy|normal|hard", "How well the bots play.", "normal");
    line.addOption("tuning", "NAME|FILE", "A preset for a new room.");
    line.addOption(
        "link", "LINK",
        "A modelled network: lan, home, wifi, far, awful, or rtt=MS,jitter=MS,loss=PERCENT, "
        "optionally with up=FILE,down=FILE (Mahimahi traces).",
        standardLink);
    line.addOption("view", "interpolate|predict|blend", "When other karts are drawn.",
                   toQt(kViewNames[size_t(ClientSettings{}.view)]));
    addTransportOption(line);
    line.addOption("netcode", "server|rollback|lockstep",
                   "Who steps a new room's world: the server, or each of up to four peers.",
                   "server");
}

MatchOptions readMatchOptions(const CommandLine& line)
{
    return {loadArena(line.text("arena")),
            line.has("tuning") ? loadTuning(line.text("tuning")) : Tuning{},
            line.text("link").isEmpty() && !line.has("link") ? LinkProfile{}
                                                             : loadLink(line.text("link")),
            View(line.choice("view", kViewNames)),
            readModeOption(line),
            !line.has("no-items"),
            Skill(line.choice("skill", kSkillNames)),
            line.text("arena"),
            line.text("tuning"),
            readTransportOption(line),
            Netcode(line.choice("netcode", kNetcodeNames))};
}

} // namespace kb
