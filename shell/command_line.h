// What the programs' command lines share: exit codes, options with checked values, and one clear
// line for bad usage.
#pragma once

#include <QCommandLineParser>

#include <functional>
#include <span>

namespace kb {

enum ExitCode : uint8_t { Fine = 0, FoundFault = 1, BadUsage = 2 };

// Every member throws InputError for bad usage.
class CommandLine {
public:
    explicit CommandLine(const QString& description);

    void addArgument(const QString& name, const QString& help, const QString& syntax = {});
    void addFlag(const QString& name, const QString& help);
    void addOption(const QString& name, const QString& valueName, const QString& help,
                   const QString& standard = {});

    // Prints and exits for --help and --version.
    void parse(const QStringList& arguments, int leastArguments, int mostArguments);

    QStringList arguments() const { return m_parser.positionalArguments(); }
    bool has(const QString& name) const { return m_parser.isSet(name); }
    QString text(const QString& name) const { return m_parser.value(name); }
    QStringList texts(const QString& name) const { return m_parser.values(name); }
    int64_t integer(const QString& name, int64_t min, int64_t max) const;
    double number(const QString& name, double min, double max) const;
    size_t choice(const QString& name, std::span<const std::string_view> choices) const;

    [[noreturn]] static void fail(const QString& cause);

private:
    QCommandLineParser m_parser;
    QStringList m_argumentNames;
};

// Names the program, runs it, and turns an InputError into a line on standard error.
int runProgram(const char* name, const std::function<int()>& program);

// To the most that the system allows, which it gives.
int raiseDescriptorLimit();

} // namespace kb
