#include "handling/aim.h"
#include "lab/commands.h"
#include "lab/output.h"
#include "shell/files.h"
#include "shell/text.h"
#include "tuning/toml_file.h"

namespace kb {
namespace {

Report reportOf(const HandlingSheet& sheet)
{
    Report report;
    for (const ManoeuvreInfo& info : kManoeuvres) {
        report.push_back({std::string(info.key), double(sheet[size_t(info.manoeuvre)].figure)});
    }
    return report;
}

Aim readAim(const CommandLine& line)
{
    std::vector<std::string_view> keys;
    std::ranges::transform(kManoeuvres, std::back_inserter(keys), &ManoeuvreInfo::key);
    if (!line.has("aim") || !line.has("at") || !line.has("by")) {
        CommandLine::fail("--aim, --at and --by go together, as in --aim top_speed_mps --at 30 "
                          "--by engine.force");
    }
    const std::optional<size_t> parameter = findParameter(line.text("by").toStdString());
    if (!parameter) {
        CommandLine::fail("--by: '" + line.text("by") +
                          "' is not a parameter; the tuning command lists them");
    }
    return {Manoeuvre(line.choice("aim", keys)), float(line.number("at", 0, 10'000)), *parameter};
}

QString sideBySide(const HandlingSheet& a, const HandlingSheet& b)
{
    QString table = QString().leftJustified(25) + "A           B\n";
    for (size_t index = 0; index < a.size(); ++index) {
        table += toQt(kManoeuvres[index].key).leftJustified(25) +
                 QString::number(a[index].figure).leftJustified(12) +
                 QString::number(b[index].figure) + "\n";
    }
    return table;
}

} // namespace

int runHandling(const QStringList& arguments)
{
    CommandLine line("Drives standard manoeuvres with the game's own physics. Exits with 1 if "
                     "--aim finds no value.");
    line.addArgument("handling", "This command.");
    line.addOption("tuning", "NAME|FILE", "The preset.", kStandardPreset);
    line.addOption("against", "NAME|FILE", "A second preset to show beside it.");
    line.addOption("aim", "FIGURE", "A figure to aim for, such as top_speed_mps.");
    line.addOption("at", "VALUE", "What that figure should be.");
    line.addOption("by", "PARAMETER", "The parameter to change, such as engine.force.");
    addJsonFlag(line);
    line.parse(arguments, 1, 1);

    Tuning tuning = loadTuning(line.text("tuning"));
    Report found;
    if (line.has("aim") || line.has("at") || line.has("by")) {
        const Aim aim = readAim(line);
        const AimResult result = aimFor(aim, tuning);
        if (!result.value) {
            std::cerr << "kartbattle-lab: " << result.explanation << '\n';
            return FoundFault;
        }
        tuning.values[aim.parameter] = *result.value;
        found.push_back({std::string(kParameters[aim.parameter].name), double(*result.value)});
    }

    const HandlingSheet sheet = measureHandling(tuning);
    const std::optional<HandlingSheet> other =
        line.has("against") ? std::optional(measureHandling(loadTuning(line.text("against"))))
                            : std::nullopt;
    if (other && !line.has("json")) {
        print(toTable(found) + sideBySide(sheet, *other).toUtf8());
        return Fine;
    }
    std::ranges::copy(reportOf(sheet), std::back_inserter(found));
    if (other) {
        found.push_back({"against", reportOf(*other)});
    }
    printReport(line, found);
    return Fine;
}

} // namespace kb
