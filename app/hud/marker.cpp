#include "app/hud/marker.h"

#include "app/hud/arena_map.h"
#include "app/hud/assign.h"

namespace kb {
namespace {

constexpr float kSightRange = 70;

} // namespace

void Marker::show(std::optional<Vec3> point, float heading, Sight sight, const Picture& picture,
                  const Lens& lens)
{
    QPointF place;
    double scale = 0;
    if (point && sight != Sight::Never) {
        const Vec3 eye = lens.viewpoint.eye;
        const float away = distance(*point, eye);
        const std::optional<QPointF> projected = lens.viewpoint.project(*point, lens.aspect);
        // A camera beyond the arena's unseen walls must still show names.
        const bool seen =
            projected && (picture.followed == NoSeat ||
                          (away < kSightRange && picture.arena->solid.isClear(eye, *point)));
        if (sight == Sight::Always) {
            const QPointF free =
                projected.value_or(QPointF(lens.bearingOf(*point, eye) > 0 ? 1 : 0, 0.55));
            place = {std::clamp(free.x(), 0.03, 0.97), std::clamp(free.y(), 0.2, 0.75)};
        } else if (seen) {
            place = *projected;
        }
        scale = seen || sight == Sight::Always ? mix(1.0F, 0.75F, shareOf(away, 10, 45)) : 0;
    }
    if (assignAll(std::tie(m_place, m_scale, m_mapPlace, m_mapTurn, m_onMap),
                  {place, scale, point ? placeOnMap(*point, *picture.arena) : QPointF(),
                   -heading / kDegree, point.has_value()})) {
        emit moved();
    }
}

} // namespace kb
