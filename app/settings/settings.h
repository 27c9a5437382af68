// What a player has chosen, kept from one run to the next.
#pragma once

#include "app/input/bindings.h"
#include "sim/skill.h"
#include "sim/world.h"

#include <QObject>

#include <functional>

namespace kb {

enum class Quality : uint8_t { Auto, Low, Medium, High };

inline constexpr std::array<std::string_view, 4> kQualityNames{"auto", "low", "medium", "high"};

struct Preferences {
    QString name;
    int colour = 0;
    QString server;

    int volume = 70; // percent
    Quality quality = Quality::Auto;
    bool shake = true;
    bool rumble = true;
    bool fullScreen = false;
    bool hasSeenControls = false;
    Bindings bindings;

    // Of the last match that was set up.
    Mode mode = Mode::FreeForAll;
    QString arena;
    int karts = 6;
    bool bots = true;
    Skill skill = Skill::Normal;
    bool items = true;
};

class Settings : public QObject {
    Q_OBJECT

public:
    // A value that is missing or makes no sense is the standard one.
    Settings();

    const Preferences& get() const { return m_values; }
    // Stores what the change touched, and nothing else.
    void change(const std::function<void(Preferences&)>& edit);
    // For this run only, as the command line does.
    void override(const std::function<void(Preferences&)>& edit) { edit(m_values); }

signals:
    void changed();

private:
    Preferences m_values;
};

} // namespace kb
