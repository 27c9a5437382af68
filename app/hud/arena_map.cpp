#include "app/hud/arena_map.h"

#include "app/view/raster.h"

#include <ranges>

namespace kb {
namespace {

constexpr float kHeadroom = 14; // metres above the highest spawn point; what is higher is left out

float heightOf(const Place& place)
{
    return place.ground.y;
}

} // namespace

QPointF placeOnMap(Vec3 point, const Arena& arena)
{
    const Box& bounds = arena.solid.bounds();
    const float width =
        1.04F * std::max(bounds.high.x - bounds.low.x, bounds.high.z - bounds.low.z);
    const Vec3 offset = (point - bounds.centre()) * (1 / width);
    return {0.5 + offset.x, 0.5 + offset.z};
}

QImage drawMap(const Arena& arena, int size)
{
    const auto [lowest, highest] =
        std::ranges::minmax(arena.spawnPoints | std::views::transform(heightOf));
    const float floor = arena.fallHeight.value_or(lowest - kHeadroom);
    QImage image(size, size, QImage::Format_RGB32);
    image.fill(0x1b2140);
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());
    std::vector<float> heights(size_t(size) * size, -1e9F);
    for (const Face& face : arena.faces) {
        const Triangle& triangle = face.triangle;
        const float height = (triangle.a.y + triangle.b.y + triangle.c.y) / 3;
        if (triangle.normal.y < 0.2F || height > highest + kHeadroom) {
            continue;
        }
        const auto inPixels = [&](Vec3 corner) {
            const QPointF place = placeOnMap(corner, arena) * size;
            return Vec3{float(place.x()), 0, float(place.y())};
        };
        // Higher is lighter, and what lies below the fall is dark.
        const float light = height < floor ? 0.3F
                                           : 0.62F + 0.3F * dot(triangle.normal, kSun) +
                                                 0.2F * shareOf(height, lowest - 3, highest + 4);
        const Vec3 colour = channelsOf(face.colour) * std::min(light, 1.0F);
        const QRgb paint = QColor::fromRgbF(colour.x, colour.y, colour.z).rgb();
        forEachSpan({inPixels(triangle.a), inPixels(triangle.b), inPixels(triangle.c)}, size,
                    [&](int row, int first, int last) {
                        for (int index = row * size + first; index < row * size + last; ++index) {
                            pixels[index] = height >= heights[index] ? paint : pixels[index];
                            heights[index] = std::max(heights[index], height);
                        }
                    });
    }
    return image;
}

} // namespace kb
