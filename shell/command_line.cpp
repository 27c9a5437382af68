#include "shell/command_line.h"

#include "shell/text.h"
#include "tuning/input_error.h"

#include <QCoreApplication>

#include <iostream>
#include <sys/resource.h>

namespace kb {

CommandLine::CommandLine(const QString& description)
{
    m_parser.setApplicationDescription(description);
    m_parser.addOption({{"h", "help"}, "Show this help."});
    m_parser.addVersionOption();
}

void CommandLine::addArgument(const QString& name, const QString& help, const QString& syntax)
{
    m_parser.addPositionalArgument(name, help, syntax);
    m_argumentNames << name;
}

void CommandLine::addFlag(const QString& name, const QString& help)
{
    m_parser.addOption({name, help});
}

void CommandLine::addOption(const QString& name, const QString& valueName, const QString& help,
                            const QString& standard)
{
    m_parser.addOption({name, standard.isEmpty() ? help : help + " Default: " + standard + ".",
                        valueName, standard});
}

void CommandLine::parse(const QStringList& arguments, int leastArguments, int mostArguments)
{
    if (!m_parser.parse(arguments)) {
        fail(m_parser.errorText() + " See --help.");
    }
    if (has("help")) {
        m_parser.showHelp();
    }
    if (has("version")) {
        m_parser.showVersion();
    }
    const QStringList given = m_parser.positionalArguments();
    if (given.size() < leastArguments) {
        fail(m_argumentNames[given.size()] + " is missing. See --help.");
    }
    if (given.size() > mostArguments) {
        fail("Unexpected argument '" + given[mostArguments] + "'. See --help.");
    }
}

int64_t CommandLine::integer(const QString& name, int64_t min, int64_t max) const
{
    bool valid = false;
    const int64_t value = text(name).toLongLong(&valid);
    if (!valid || value < min || value > max) {
        fail(QString("--%1 must be a whole number from %2 to %3, not '%4'")
                 .arg(name)
                 .arg(min)
                 .arg(max)
                 .arg(text(name)));
    }
    return value;
}

double CommandLine::number(const QString& name, double min, double max) const
{
    bool valid = false;
    const double value = text(name).toDouble(&valid);
    if (!valid || std::isnan(value) || value < min || value > max) {
        fail(QString("--%1 must be a number from %2 to %3, not '%4'")
                 .arg(name)
                 .arg(min)
                 .arg(max)
                 .arg(text(name)));
    }
    return value;
}

size_t CommandLine::choice(const QString& name, std::span<const std::string_view> choices) const
{
    QStringList names;
    std::ranges::transform(choices, std::back_inserter(names), toQt);
    if (!names.contains(text(name))) {
        fail(QString("--%1 must be %2, not '%3'").arg(name, names.join(" or "), text(name)));
    }
    return names.indexOf(text(name));
}

void CommandLine::fail(const QString& cause)
{
    throw InputError(cause.toStdString());
}

int runProgram(const char* name, const std::function<int()>& program)
{
    QCoreApplication::setOrganizationName("kartbattle");
    QCoreApplication::setApplicationName(name);
    QCoreApplication::setApplicationVersion(KB_VERSION);
    try {
        return program();
    } catch (const InputError& error) {
        std::cerr << name << ": " << oneLine(error.what()) << '\n';
        return BadUsage;
    }
}

int raiseDescriptorLimit()
{
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    return int(std::min<rlim_t>(limit.rlim_max, std::numeric_limits<int>::max()));
}

} // namespace kb
