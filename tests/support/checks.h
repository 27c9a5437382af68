// Checks that say what they found, and the files that tests read.
#pragma once

#include "tuning/input_error.h"

#include <QTest>

#define VERIFY_WITHIN(value, least, most)                                                          \
    do {                                                                                           \
        const auto found = (value);                                                                \
        QVERIFY2(found >= (least) && found <= (most),                                              \
                 qPrintable(#value " is " + QString::number(found)));                              \
    } while (false)

#define VERIFY_CONTAINS(text, part)                                                                \
    do {                                                                                           \
        const QString whole = kb::asText(text);                                                    \
        QVERIFY2(whole.contains(part), qPrintable(whole));                                         \
    } while (false)

namespace kb {

inline QString asText(const QString& text)
{
    return text;
}

inline QString asText(const std::string& text)
{
    return QString::fromStdString(text);
}

// The text of the InputError that the work throws, or nothing.
template <class Work>
QString complaintOf(Work work)
{
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

QString sourcePath(const QString& relative);

} // namespace kb
