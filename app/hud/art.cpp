#include "app/hud/art.h"

#include "app/hud/arena_map.h"
#include "app/hud/icons.h"
#include "shell/files.h"

#include <QUrl>

namespace kb {

QImage Art::requestImage(const QString& id, QSize* size, const QSize& wanted)
{
    const int width = std::clamp(wanted.width(), 8, 1024);
    const QString name = QUrl::fromPercentEncoding(id.section('/', 1).toUtf8());
    *size = {width, width};
    if (id.startsWith("icon/")) {
        return drawIcon(name, width);
    }
    // A server names its arenas but sends only the one in play, so the rest are looked up here.
    std::shared_ptr<const Arena> arena = m_onShow;
    if (id.startsWith("arena/") && (!arena || arena->name != name.toStdString())) {
        const QString file = name.toLower().replace(' ', '-');
        arena = builtInArenas().contains(file) ? loadArena(file) : nullptr;
    }
    return arena ? drawMap(*arena, 2 * width)
                       .scaled(*size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                 : drawIcon("ram", width);
}

} // namespace kb
