// The commands that list what the game has.

#include "lab/commands.h"
#include "lab/output.h"
#include "shell/files.h"
#include "shell/match_options.h"
#include "shell/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace kb {

namespace {

QString markdownTable()
{
    QString table = "| name | standard | range | unit | how it feels |\n|---|---|---|---|---|\n";
    for (const Parameter& parameter : kParameters) {
        table += QString("| `%1` | %2 | %3 to %4 | %5 | %6 |\n")
                     .arg(toQt(parameter.name))
                     .arg(parameter.standard)
                     .arg(parameter.min)
                     .arg(parameter.max)
                     .arg(toQt(parameter.unit), toQt(parameter.help));
    }
    return table;
}

} // namespace

int runTuning(const QStringList& arguments)
{
    CommandLine line("Lists every parameter with its range, and checks a preset.");
    line.addArgument("tuning", "This command.");
    line.addArgument("PRESET", "A preset whose values to show, by name or file.", "[PRESET]");
    addJsonFlag(line);
    line.addFlag("markdown", "Print the table of docs/parameters.md.");
    line.parse(arguments, 1, 2);
    if (line.has("markdown")) {
        print(markdownTable().toUtf8());
        return Fine;
    }

    const Tuning tuning = line.arguments().size() > 1 ? loadTuning(line.arguments()[1]) : Tuning{};
    QJsonArray parameters;
    QString table;
    for (size_t index = 0; index < kParameters.size(); ++index) {
        const Parameter& parameter = kParameters[index];
        const auto digits = [](float value) { return QString::number(value, 'g', 7); };
        parameters.append(QJsonObject{{"name", toQt(parameter.name)},
                                      {"value", digits(tuning.values[index]).toDouble()},
                                      {"default", digits(parameter.standard).toDouble()},
                                      {"min", digits(parameter.min).toDouble()},
                                      {"max", digits(parameter.max).toDouble()},
                                      {"unit", toQt(parameter.unit)},
                                      {"help", toQt(parameter.help)}});
        table += toQt(parameter.name).leftJustified(27) +
                 (digits(tuning.values[index]) + " " + toQt(parameter.unit)).leftJustified(14) +
                 (digits(parameter.min) + " to " + digits(parameter.max)).leftJustified(15) +
                 toQt(parameter.help) + "\n";
    }
    print(line.has("json") ? QJsonDocument(QJsonObject{{"parameters", parameters}}).toJson()
                           : table.toUtf8());
    return Fine;
}

int runList(const QStringList& arguments)
{
    CommandLine line("Lists the arenas, modes and presets that come with the game.");
    line.addArgument("list", "This command.");
    addJsonFlag(line);
    line.parse(arguments, 1, 1);

    QStringList modes;
    std::ranges::transform(modeKeys(), std::back_inserter(modes), toQt);
    QJsonObject object;
    QString table;
    for (const auto& [key, names] : {std::pair<QString, QStringList>("arenas", builtInArenas()),
                                     {"modes", modes},
                                     {"presets", builtInPresets()}}) {
        object[key] = QJsonArray::fromStringList(names);
        table += key.leftJustified(10) + names.join(", ") + "\n";
    }
    print(line.has("json") ? QJsonDocument(object).toJson() : table.toUtf8());
    return Fine;
}

} // namespace kb
