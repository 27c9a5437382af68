// The display that a window test runs on, with a real window manager and real keys.
#pragma once

#include "app/settings/settings.h"
#include "support/programs.h"

#include <QSettings>
#include <QTemporaryDir>
#include <QTest>

namespace kb {

inline QString runTool(const QString& name, const QStringList& arguments)
{
    Program tool(name, arguments);
    return tool.finish() == 0 ? tool.output.trimmed() : QString();
}

// Such as "keydown w keyup w".
inline QString xdotool(const QString& command)
{
    return runTool("xdotool", command.split(' '));
}

struct TestSettings : Settings {
    explicit TestSettings(const QString& name = {})
    {
        override([&](Preferences& all) {
            all.name = name;
            all.quality = Quality::Low;
        });
    }
};

class Desktop {
public:
    // Nothing that a test's app saves reaches the user's own folders.
    Desktop()
    {
        for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
            qputenv(variable, folder.path().toUtf8());
        }
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder.path());
        QCoreApplication::setOrganizationName("kartbattle");
        QCoreApplication::setApplicationName("kartbattle");
        m_manager.emplace("openbox", QStringList{"--startup", "touch " + folder.filePath("ready")});
        std::ignore = QTest::qWaitFor([this] { return QFile::exists(folder.filePath("ready")); },
                                      kPatienceMs);
    }

    QTemporaryDir folder;

private:
    std::optional<Program> m_manager;
};

} // namespace kb
