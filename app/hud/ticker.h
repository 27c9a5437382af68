// A few recent lines that go away by themselves: the kill feed, and the chat.
#pragma once

#include "sim/tick.h"

#include <QColor>
#include <QQmlEngine>

#include <deque>

namespace kb {

class TickerLine : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The HUD has them")
    Q_PROPERTY(QString lead READ lead NOTIFY changed)
    Q_PROPERTY(QColor leadColour READ leadColour NOTIFY changed)
    Q_PROPERTY(QString icon READ icon NOTIFY changed)
    Q_PROPERTY(QString text READ text NOTIFY changed) // empty if the line is not in use
    Q_PROPERTY(QColor textColour READ textColour NOTIFY changed)

public:
    struct Words {
        QString lead;
        QColor leadColour;
        QString icon;
        QString text;
        QColor textColour = Qt::white;

        bool operator==(const Words&) const = default;
    };

    void show(const Words& words)
    {
        if (std::exchange(m_words, words) != words) {
            emit changed();
        }
    }

    QString lead() const { return m_words.lead; }
    QColor leadColour() const { return m_words.leadColour; }
    QString icon() const { return m_words.icon; }
    QString text() const { return m_words.text; }
    QColor textColour() const { return m_words.textColour; }

signals:
    void changed();

private:
    Words m_words;
};

class Ticker {
public:
    Ticker(size_t lines, Time lifetime) : m_lines(lines), m_lifetime(lifetime) {}

    void add(const TickerLine::Words& words)
    {
        m_recent.emplace_back(words, Time{});
        if (m_recent.size() > m_lines.size()) {
            m_recent.pop_front();
        }
    }

    void clear() { m_recent.clear(); }

    void show(Time elapsed, bool evenOld = false)
    {
        auto line = m_lines.begin();
        for (auto& [words, age] : m_recent) {
            age += elapsed;
            if (age < m_lifetime || evenOld) {
                (line++)->show(words);
            }
        }
        std::for_each(line, m_lines.end(), [](TickerLine& unused) { unused.show({}); });
    }

    QVariantList lines()
    {
        QVariantList list;
        for (TickerLine& line : m_lines) {
            list << QVariant::fromValue(&line);
        }
        return list;
    }

private:
    std::vector<TickerLine> m_lines;
    Time m_lifetime;
    std::deque<std::pair<TickerLine::Words, Time>> m_recent;
};

} // namespace kb
