#include "app/view/arena_mesh.h"

#include "app/view/palette.h"
#include "arena/shapes.h"
#include "sim/random.h"

namespace kb {
namespace {

constexpr float kSkyRadius = 900;

// Every pattern is a checkerboard in the shader: these stretch, bend and tint it.
struct Weave {
    float cellsAlong = 0; // a metre
    float cellsUp = 0;
    float bend = 0;
    float contrast = 0; // toward white if above zero, and black if below
    float cells = 0;    // 1 for a crowd, -1 for windows
};

Weave weaveOf(const Face& face)
{
    const bool top = face.triangle.normal.y > 0.6F;
    switch (face.pattern) {
    case Pattern::Tiles:
        return top ? Weave{1.0F / 3, 1.0F / 3, 0, -0.07F} : Weave{1.0F / 3, 0, 0, -0.12F};
    case Pattern::Stripes:
        return top ? Weave{} : Weave{1.0F / 3, 0, 0, 0.92F};
    case Pattern::Chevrons:
        return top ? Weave{0.5F, 0.8F, 1, 0.75F} : Weave{};
    case Pattern::Crowd:
        return top ? Weave{1.5F, 0.85F, 0, 0, 1} : Weave{};
    case Pattern::Windows:
        return std::abs(face.triangle.normal.y) > 0.3F ? Weave{} : Weave{0.4F, 0.31F, 0, 0, -1};
    case Pattern::Strata:
        return top ? Weave{} : Weave{0, 0.55F, 0, -0.12F};
    case Pattern::Planks:
        return top ? Weave{0, 1.2F, 0, -0.14F} : Weave{};
    case Pattern::Plain:
    case Pattern::Glow:
        break;
    }
    return {};
}

void addFace(Vertices& vertices, const Face& face)
{
    const Triangle& triangle = face.triangle;
    const Vec3 along = triangle.normal.y > 0.6F && face.pattern != Pattern::Tiles
                           ? turned({1, 0, 0}, face.place.heading)
                           : normalized(cross(kUp, triangle.normal), {1, 0, 0});
    const Vec3 up = cross(triangle.normal, along);
    const Weave weave = weaveOf(face);

    const float middle = weave.bend * dot(face.place.ground, along); // for chevrons to point along
    for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) {
        vertices.push_back(
            {corner,
             face.pattern == Pattern::Glow ? Vec3{} : triangle.normal,
             channelsOf(face.colour),
             weave.contrast,
             {(dot(corner, along) - middle) * weave.cellsAlong + (weave.cellsAlong == 0 ? 0.5F : 0),
              dot(corner, up) * weave.cellsUp + 0.5F},
             {weave.bend, weave.cells}});
    }
}

// No normal means no light and no haze.
void addClouds(Vertices& vertices, const Sky& sky)
{
    Random random{7};
    for (int cloud = 0; cloud < sky.clouds; ++cloud) {
        const float bearing =
            2 * kPi * (float(cloud) + random.between(0, 0.7F)) / float(sky.clouds);
        const Vec3 centre = forwardOf(bearing) * 650 + kUp * random.between(130, 290);
        for (int puff = -1; puff <= 1; ++puff) {
            const float size = random.between(55, 75) * (puff == 0 ? 1.4F : 1);
            const Vec3 place = centre + turned({float(puff) * 48, 0, 0}, bearing);
            for (const Triangle& triangle : placed(
                     cylinderShape({size, size * 0.3F, size * 0.4F}, 7, 0.45F), place, bearing)) {
                const Vec3 colour = mix(channelsOf(sky.horizon), {1, 1, 1},
                                        0.15F + 0.7F * shareOf(triangle.normal.y, -1, 0.4F));
                for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) {
                    vertices.push_back({corner, {}, colour});
                }
            }
        }
    }
}

void addSky(Vertices& vertices, const Sky& sky)
{
    constexpr int kSegments = 16;
    constexpr std::array kElevations{-90.0F, 0.0F, 8.0F, 20.0F, 42.0F, 90.0F};
    const auto vertexAt = [&](int segment, size_t ring) {
        const float elevation = kElevations[ring] * kDegree;
        const Vec3 direction = forwardOf(2 * kPi * float(segment) / kSegments) * cosine(elevation) +
                               kUp * sine(elevation);
        const float height = shareOf(kElevations[ring], 0, 42);
        return Vertex{direction * kSkyRadius,
                      {},
                      mix(channelsOf(sky.horizon), channelsOf(sky.zenith), height * (2 - height))};
    };
    for (size_t ring = 0; ring + 1 < kElevations.size(); ++ring) {
        for (int segment = 0; segment < kSegments; ++segment) {
            vertices.insert(vertices.end(),
                            {vertexAt(segment, ring), vertexAt(segment, ring + 1),
                             vertexAt(segment + 1, ring + 1), vertexAt(segment, ring),
                             vertexAt(segment + 1, ring + 1), vertexAt(segment + 1, ring)});
        }
    }
}

} // namespace

Vertices arenaVertices(const Arena& arena)
{
    // Small faces first and the sky last, so that what is hidden is seldom shaded.
    std::vector<std::pair<float, const Face*>> byArea;
    for (const Face& face : arena.faces) {
        const Triangle& each = face.triangle;
        byArea.emplace_back(length(cross(each.b - each.a, each.c - each.a)), &face);
    }
    std::ranges::sort(byArea);
    Vertices vertices;
    vertices.reserve(4 * byArea.size()); // with room for the sky
    for (const auto& [area, face] : byArea) {
        addFace(vertices, *face);
    }
    addClouds(vertices, arena.sky);
    addSky(vertices, arena.sky);
    return vertices;
}

} // namespace kb
