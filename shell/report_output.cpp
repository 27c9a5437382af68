#include "shell/report_output.h"

#include "shell/text.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QVariant>

namespace kb {
namespace {

// Fractions keep six digits; more would only show a float's rounding.
QString digitsOf(double number)
{
    return QString::number(number, 'g', number == std::floor(number) ? 15 : 6);
}

QJsonObject objectOf(const Report& report);

QJsonValue jsonOf(const Figure::Value& value)
{
    if (const auto* flag = std::get_if<bool>(&value)) {
        return *flag;
    }
    if (const auto* number = std::get_if<double>(&value)) {
        return digitsOf(*number).toDouble();
    }
    if (const auto* text = std::get_if<std::string>(&value)) {
        return QString::fromStdString(*text);
    }
    const auto* parts = std::get_if<Report>(&value);
    return parts ? QJsonValue(objectOf(*parts)) : QJsonValue();
}

QJsonObject objectOf(const Report& report)
{
    QJsonObject object;
    for (const Figure& figure : report) {
        object[QString::fromStdString(figure.key)] = jsonOf(figure.value);
    }
    return object;
}

QString cellOf(const Figure::Value& value)
{
    if (const auto* parts = std::get_if<Report>(&value)) {
        QStringList cells;
        for (const Figure& part : *parts) {
            cells
                << (QString::fromStdString(part.key) + " " + cellOf(part.value)).leftJustified(14);
        }
        return cells.join("  ").trimmed();
    }
    if (const auto* number = std::get_if<double>(&value)) {
        return digitsOf(*number);
    }
    return value.index() == 0 ? "-" : jsonOf(value).toVariant().toString();
}

} // namespace

QByteArray toJson(const Report& report)
{
    return QJsonDocument(objectOf(report)).toJson();
}

QByteArray toTable(const Report& report)
{
    QString table;
    for (const Figure& figure : report) {
        table += QString::fromStdString(figure.key).leftJustified(25) +
                 toQt(oneLine(cellOf(figure.value).toStdString())) + "\n";
    }
    return table.toUtf8();
}

} // namespace kb
