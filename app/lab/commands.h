// The lab's commands. Each takes its own command line, and gives the exit code.
#pragma once

#include <QStringList>

namespace kb {

int runMatch(const QStringList& arguments);
int runSimulate(const QStringList& arguments);
int runSwarm(const QStringList& arguments);
int runReplay(const QStringList& arguments);
int runTuning(const QStringList& arguments);
int runHandling(const QStringList& arguments);
int runList(const QStringList& arguments);
int runBench(const QStringList& arguments);

} // namespace kb
