// Gives QML its pictures: image://art/icon/NAME, image://art/map/ANY for the arena on show, and
// image://art/arena/NAME for one to vote on.
#pragma once

#include "arena/arena.h"

#include <QQuickImageProvider>

namespace kb {

class Art : public QQuickImageProvider {
public:
    explicit Art(const std::shared_ptr<const Arena>& onShow)
        : QQuickImageProvider(Image),
          m_onShow(onShow)
    {}

    QImage requestImage(const QString& id, QSize* size, const QSize& wanted) override;

private:
    const std::shared_ptr<const Arena>& m_onShow;
};

} // namespace kb
