// Text and bytes on their way between the game and Qt.
#pragma once

#include <QString>

#include <span>
#include <string_view>

namespace kb {

inline QString toQt(std::string_view text)
{
    return QString::fromUtf8(text.data(), qsizetype(text.size()));
}

// Neither of these makes a copy.
inline QByteArray borrowed(std::span<const uint8_t> bytes)
{
    return QByteArray::fromRawData(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

inline std::span<const uint8_t> bytesOf(const QByteArray& array)
{
    return {reinterpret_cast<const uint8_t*>(array.constData()), size_t(array.size())};
}

// For a terminal or a log: no line breaks, and no escape sequences.
inline std::string oneLine(std::string_view text)
{
    QString line = toQt(text);
    for (QChar& letter : line) {
        letter = letter.category() == QChar::Other_Control ? ' ' : letter;
    }
    return line.toStdString();
}

} // namespace kb
