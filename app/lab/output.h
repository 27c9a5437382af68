// What a lab command prints: its result on standard output, and its progress on a terminal.
#pragma once

#include "shell/command_line.h"
#include "shell/report_output.h"

#include <iostream>
#include <unistd.h>

namespace kb {

inline void addJsonFlag(CommandLine& line)
{
    line.addFlag("json", "Print one JSON object in place of a table.");
}

inline void print(const QByteArray& text)
{
    std::cout << text.toStdString();
}

inline void printReport(const CommandLine& line, const Report& report)
{
    print(line.has("json") ? toJson(report) : toTable(report));
}

// Wipes its line when done reaches the total.
inline void showProgress(double done, double total, std::string_view unit = "s")
{
    if (isatty(STDERR_FILENO) != 0) {
        std::cerr << "\r\033[K";
        if (done < total) {
            std::cerr << int(done) << " of " << int(total) << " " << unit << std::flush;
        }
    }
}

} // namespace kb
