// One line of a menu: what it shows, and what it does.
#pragma once

#include <QColor>
#include <QQmlEngine>

#include <functional>

namespace kb {

class MenuRow : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The menus have them")
    Q_PROPERTY(int index MEMBER index CONSTANT)
    Q_PROPERTY(Kind kind READ kind NOTIFY changed)
    Q_PROPERTY(QString label READ label NOTIFY changed)
    Q_PROPERTY(QString value READ value NOTIFY changed)
    Q_PROPERTY(QString hint READ hint NOTIFY changed) // in an empty field, or a card's picture
    Q_PROPERTY(QColor swatch READ swatch NOTIFY changed)
    Q_PROPERTY(bool current READ current NOTIFY changed)

public:
    enum Kind : uint8_t { Unused, Button, Choice, Field, Secret, Card };
    Q_ENUM(Kind)

    struct Look {
        Kind kind = Unused;
        QString label;
        QString value;
        QString hint;
        QColor swatch = Qt::transparent;
        bool current = false;

        bool operator==(const Look&) const = default;
    };

    void show(const Look& look)
    {
        if (std::exchange(m_look, look) != look) {
            emit changed();
        }
    }

    Kind kind() const { return m_look.kind; }
    QString label() const { return m_look.label; }
    QString value() const { return m_look.value; }
    QString hint() const { return m_look.hint; }
    QColor swatch() const { return m_look.swatch; }
    bool current() const { return m_look.current; }

    int index = 0;

signals:
    void changed();

private:
    Look m_look;
};

struct MenuEntry {
    MenuRow::Look look;
    std::function<void()> choose;
    std::function<void(int step)> adjust;
    std::function<void(const QString&)> edit;
};

struct MenuPage {
    void button(const QString& label, const std::function<void()>& choose,
                const QString& value = {})
    {
        entries.push_back({{MenuRow::Button, label, value}, choose});
    }

    // Its options come round again after the last.
    void choice(const QString& label, const QStringList& options, int chosen,
                const std::function<void(int)>& set)
    {
        const auto count = int(options.size());
        entries.push_back({{MenuRow::Choice, label, options.value(chosen)}, {}, [=](int step) {
                               set((chosen + step + count) % std::max(count, 1));
                           }});
    }

    void toggle(const QString& label, bool on, const std::function<void(bool)>& set)
    {
        choice(label, {"Off", "On"}, int(on), set);
    }

    // Enter goes on to the next line, unless it is given something to do.
    void field(const MenuRow::Look& look, const std::function<void(const QString&)>& edit,
               const std::function<void()>& enter = {})
    {
        entries.push_back({look, enter, {}, edit});
    }

    QString title;
    QString note;
    std::function<void()> back;
    std::vector<MenuEntry> entries;
};

} // namespace kb
