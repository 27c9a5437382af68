// The options that describe a match, the same in the app and in the lab.
#pragma once

#include "net/client/settings.h"
#include "net/link/link_profile.h"
#include "shell/command_line.h"

namespace kb {

struct MatchOptions {
    std::shared_ptr<const Arena> arena;
    Tuning tuning;
    LinkProfile link;
    View view = ClientSettings{}.view;
    Mode mode = Mode::FreeForAll;
    bool items = true;
    Skill skill = Skill::Normal;
    QString arenaSource; // the name or file that each came from, if any
    QString tuningSource;
    Transport transport = Transport::Auto;
    Netcode netcode = Netcode::Server;
};

void addMatchOptions(CommandLine& line, const QString& standardLink);
MatchOptions readMatchOptions(const CommandLine& line);

std::vector<std::string_view> modeKeys();
void addModeOption(CommandLine& line, const QString& help);
Mode readModeOption(const CommandLine& line);

void addTransportOption(CommandLine& line);
Transport readTransportOption(const CommandLine& line);

bool needsCrowdArena(int karts);
// A crowd gets its own arena unless one is named. Throws InputError if peers cannot be so many.
void fitToKarts(MatchOptions& options, int karts, const CommandLine& line);

} // namespace kb
