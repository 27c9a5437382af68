// Fills triangles into a square grid seen from above, for the shadow maps.
#pragma once

#include "app/view/palette.h"

namespace kb {

// Where the sun puts a point's shadow on a level plane. The height is kept.
inline Vec3 alongSun(Vec3 point, float planeHeight)
{
    return point - level(kSun) * ((point.y - planeHeight) / kSun.y);
}

// The corners' x and z count cells. Calls fill(row, first, last) for the cells whose middles are
// inside.
template <class Fill>
void forEachSpan(std::array<Vec3, 3> corners, int size, Fill fill)
{
    std::ranges::sort(corners, {}, &Vec3::z);
    const auto [top, middle, bottom] = corners;
    const auto cellAt = [&](float place) {
        return int(std::ceil(std::clamp(place, 0.0F, float(size)) - 0.5F));
    };
    for (int row = cellAt(top.z); row < cellAt(bottom.z); ++row) {
        const float z = float(row) + 0.5F;
        const auto crossing = [&](Vec3 from, Vec3 to) {
            return mix(from.x, to.x, (z - from.z) / (to.z - from.z));
        };
        const float one = crossing(top, bottom);
        const float other = z < middle.z ? crossing(top, middle) : crossing(middle, bottom);
        fill(row, cellAt(std::min(one, other)), cellAt(std::max(one, other)));
    }
}

} // namespace kb
