#include "app/view/baked_light.h"

#include "app/view/raster.h"

#include <QtEndian>

namespace kb {
namespace {

// The shaders use the same first three.
constexpr int kSunSize = 1024;
constexpr float kHeightRange = 40; // metres
constexpr float kDepth = 8;        // of those, below the lowest spawn point
constexpr float kMargin = 18;      // metres of scenery around the solid part
constexpr int kSurroundingsSize = 512;
constexpr float kOcclusionReach = 1.1F;

// A cell is the sum of four looks at it, so that an edge moves smoothly from one cell to the next.
// No two share a row or a column.
constexpr std::array<Vec3, 4> kLooks{
    {{0.125F, 0, 0.375F}, {0.375F, 0, -0.125F}, {-0.125F, 0, -0.375F}, {-0.375F, 0, 0.125F}}};
constexpr float kHighest = 0xffff >> 2U; // in one look

// Above the origin, a row of x for each z. With eight bits a shadow's edge would show steps.
struct Heights {
    uint16_t* row(int z) { return &cells[size_t(z) * size]; }

    int size;
    std::vector<uint16_t> cells = std::vector<uint16_t>(size_t(size) * size);
};

// The corners' x and z count cells.
void raise(Heights& heights, const std::array<Vec3, 3>& corners)
{
    const Vec3 from = corners[0];
    const Vec3 normal = cross(corners[1] - from, corners[2] - from);
    if (normal.y <= 1e-3F) {
        return;
    }
    const Vec3 slope = normal * (-1 / normal.y);
    forEachSpan(corners, heights.size, [&](int z, int first, int last) {
        const float start =
            from.y + slope.x * (0.5F - from.x) + slope.z * (float(z) + 0.5F - from.z);
        uint16_t* row = heights.row(z);
        for (int x = first; x < last; ++x) {
            const float height = std::min(start + slope.x * float(x), kHighest);
            row[x] = uint16_t(std::max(height, float(row[x])));
        }
    });
}

// The projection gives a point's place as shares of the map's width and of its range of heights.
Heights heightsOf(const Arena& arena, int size, const std::function<Vec3(Vec3)>& project)
{
    Heights sum{size};
    Heights seen{size};
    for (const Vec3 look : kLooks) {
        const auto inCells = [&](Vec3 point) {
            const Vec3 shares = project(point);
            return look + Vec3{shares.x * float(size), shares.y * kHighest, shares.z * float(size)};
        };
        std::ranges::fill(seen.cells, 0);
        for (const Face& face : arena.faces) {
            raise(seen,
                  {inCells(face.triangle.a), inCells(face.triangle.b), inCells(face.triangle.c)});
        }
        std::ranges::transform(sum.cells, seen.cells, sum.cells.begin(), std::plus());
    }
    return sum;
}

// Exponential, both ways along both axes. The inner loops run along rows, which memory prefers.
void blur(Heights& heights, float reach)
{
    const int share = rounded(256 / (1 + reach));
    uint16_t* cells = heights.cells.data();
    const auto count = int(heights.cells.size());
    const auto pull = [&](int index, int from) {
        cells[index] = uint16_t((cells[index] * share + cells[from] * (256 - share)) / 256);
    };
    for (const int step : {1, heights.size}) {
        for (int index = step; index < count; ++index) {
            pull(index, index - step);
        }
        for (int index = count - 1 - step; index >= 0; --index) {
            pull(index, index + step);
        }
    }
}

void store(Heights heights, float blurReach, QQuick3DTextureData& texture)
{
    blur(heights, blurReach);
    // The border stays clear, as the texture repeats it over all that lies beyond.
    const int last = heights.size - 1;
    for (int along = 0; along <= last; ++along) {
        heights.row(0)[along] = heights.row(last)[along] = 0;
        heights.row(along)[0] = heights.row(along)[last] = 0;
    }
    texture.setSize({heights.size, heights.size});
    texture.setFormat(QQuick3DTextureData::R16);
    texture.setTextureData(QByteArrayView(std::as_bytes(std::span(heights.cells))).toByteArray());
}

} // namespace

void BakedLight::bake(const Arena& arena)
{
    const Box bounds = arena.solid.bounds().grown({kMargin, 0, kMargin});
    const float ground = std::ranges::min(arena.spawnPoints, {}, [](const Place& each) {
                             return each.ground.y;
                         }).ground.y;
    m_origin = {bounds.low.x, ground - kDepth, bounds.low.z};
    m_width = std::max(bounds.high.x - bounds.low.x, bounds.high.z - bounds.low.z);
    const auto fromAbove = [&](Vec3 point) {
        const Vec3 offset = point - m_origin;
        return Vec3{offset.x / m_width, offset.y / kHeightRange, offset.z / m_width};
    };
    const auto fromTheSun = [&](Vec3 point) { return fromAbove(alongSun(point, ground)); };
    store(heightsOf(arena, kSunSize, fromTheSun), 1, sun);
    store(heightsOf(arena, kSurroundingsSize, fromAbove),
          kOcclusionReach * kSurroundingsSize / m_width, surroundings);
}

bool BakedLight::isSunlit(Vec3 point) const
{
    const Vec3 place = (alongSun(point, m_origin.y + kDepth) - m_origin) * (kSunSize / m_width);
    const auto cell = [](float at) { return int(std::clamp(at, 0.0F, float(kSunSize - 1))); };
    const QByteArray texels = sun.textureData();
    const auto height = qFromUnaligned<uint16_t>(
        texels.data() + (cell(place.z) * kSunSize + cell(place.x)) * sizeof(uint16_t));
    return float(height) / 0xffff * kHeightRange < point.y - m_origin.y;
}

} // namespace kb
