#include "app/view/shadow_map.h"

#include "app/view/raster.h"

namespace kb {
namespace {

constexpr int kSize = 1024;
constexpr float kWidth = 52; // metres
constexpr float kCell = kWidth / kSize;
constexpr float kBorder = 2.5F; // metres in which nothing begins, so that the edge stays clear

} // namespace

ShadowMap::ShadowMap() : m_texels(qsizetype{kSize} * kSize, 0)
{
    setSize({kSize, kSize});
    setFormat(R8);
    end();
}

// It moves by whole cells, so that the edges of a standing kart's shadow do not crawl.
void ShadowMap::begin(const Viewpoint& viewpoint)
{
    const Vec3 middle = viewpoint.eye + normalized(level(viewpoint.forward())) * (kWidth * 0.36F);
    const auto snapped = [](float place) { return std::round(place / kCell) * kCell - kWidth / 2; };
    m_origin = {snapped(middle.x), std::round(viewpoint.target.y), snapped(middle.z)};
    m_texels = QByteArray(m_texels.size(), 0);
}

Vec3 ShadowMap::inCells(Vec3 point) const
{
    return level(alongSun(point, m_origin.y) - m_origin) * (1 / kCell);
}

bool ShadowMap::covers(Vec3 point) const
{
    const Vec3 place = inCells(point) * kCell;
    return std::min(place.x, place.z) > kBorder && std::max(place.x, place.z) < kWidth - kBorder;
}

void ShadowMap::cast(const Vertices& model, const QMatrix4x4& transform)
{
    const Vec3 origin = inCells(fromQt(transform.column(3).toVector3D()));
    const auto axis = [&](int column) {
        return level(alongSun(fromQt(transform.column(column).toVector3D()), 0)) * (1 / kCell);
    };
    const std::array axes{axis(0), axis(1), axis(2)};
    char* texels = m_texels.data();
    for (size_t first = 0; first < model.size(); first += 3) {
        std::array<Vec3, 3> corners;
        for (size_t corner = 0; corner < corners.size(); ++corner) {
            const Vec3 point = model[first + corner].position;
            corners[corner] = origin + axes[0] * point.x + axes[1] * point.y + axes[2] * point.z;
        }
        if (cross(corners[1] - corners[0], corners[2] - corners[0]).y > 0) {
            forEachSpan(corners, kSize, [&](int row, int from, int to) {
                std::fill(texels + row * kSize + from, texels + row * kSize + to, char(255));
            });
        }
    }
}

void ShadowMap::end()
{
    setTextureData(m_texels);
}

QVector4D ShadowMap::placement() const
{
    return {m_origin.x, m_origin.z, m_origin.y, 1 / kWidth};
}

} // namespace kb
