#include "arena/arena.h"

#include "arena/entry.h"
#include "arena/lettering.h"
#include "arena/spawn_clearance.h"
#include "tuning/input_error.h"

namespace kb {
namespace {

constexpr int kArenaFormat = 1;
constexpr size_t kMaxTriangles = 100'000;
constexpr size_t kMaxNameBytes = 64;

using Keys = std::vector<std::string_view>;

Keys placeKeysAnd(Keys keys)
{
    keys.insert(keys.end(), {"at", "copies", "repeat", "step"});
    return keys;
}

Vec3 sizeOf(const Entry& entry)
{
    return entry.triple("size", 0.01F, 2 * kMaxExtent);
}

int sidesOf(const Entry& entry)
{
    return entry.integer("sides", 3, 64, 12);
}

float taperOf(const Entry& entry)
{
    return entry.number("taper", 0, 2, 1);
}

Shape signShape(const Entry& entry)
{
    std::optional<Shape> shape =
        letteringShape(entry.text("text", kMaxNameBytes), entry.number("height", 0.1F, 100, 1));
    if (!shape) {
        entry.fail("a sign can show digits, the letters A to Z and spaces", "text");
    }
    return std::move(*shape);
}

struct ShapeKind {
    std::string name;
    Keys ownKeys;
    Shape (*make)(const Entry&);
    bool hasBody = true;
};

std::vector<ShapeKind> shapeKinds()
{
    return {
        {"box", {"taper"}, [](const Entry& each) { return boxShape(sizeOf(each), taperOf(each)); }},
        {"ramp", {}, [](const Entry& each) { return rampShape(sizeOf(each)); }},
        {"cylinder",
         {"taper", "sides"},
         [](const Entry& each) {
             return cylinderShape(sizeOf(each), sidesOf(each), taperOf(each));
         }},
        {"ring",
         {"sides", "hole", "lip"},
         [](const Entry& each) {
             return ringShape(sizeOf(each), sidesOf(each), each.number("hole", 0.01F, 0.999F, 0.5F),
                              each.number("lip", 0, 100, 1));
         }},
        {"ball",
         {"sides"},
         [](const Entry& each) { return ballShape(sizeOf(each), sidesOf(each)); }},
        {"sign", {"text", "height"}, signShape, false},
    };
}

struct Shapes {
    void add(const Entry& entry, const ShapeKind& kind)
    {
        const Shape shape = leaned(kind.make(entry), entry.angle("tilt"), entry.angle("roll"));
        const Rgb side = entry.colour("color", 0xb0b4c0);
        const Rgb top = entry.colour("top", side);
        const auto pattern =
            Pattern(entry.has("pattern")
                        ? entry.choice("pattern", {"plain", "tiles", "stripes", "chevrons", "crowd",
                                                   "glow", "windows", "strata", "planks"})
                        : 0);
        const auto surface =
            Surface(entry.has("surface") ? entry.choice("surface", {"firm", "ice", "boost"}) : 0);
        const bool isSolid = kind.hasBody && entry.isOn("solid");
        const bool isVisible = entry.isOn("visible");
        for (const Place& place : entry.places()) {
            triangleCount += std::max<size_t>(shape.size(), 1);
            if (triangleCount > kMaxTriangles) {
                entry.fail("more than " + std::to_string(kMaxTriangles) + " triangles");
            }
            for (Triangle& triangle : placed(shape, place.ground, place.heading)) {
                triangle.surface = surface;
                if (isSolid) {
                    solid.push_back(triangle);
                }
                if (isVisible) {
                    faces.push_back(
                        {triangle, triangle.normal.y > 0.6F ? top : side, pattern, place});
                }
            }
            shapeEnds.push_back(solid.size());
        }
    }

    std::vector<Triangle> solid;
    std::vector<size_t> shapeEnds; // the end index in solid of each shape
    std::vector<Face> faces;
    size_t triangleCount = 0;
};

Shapes readShapes(const Entry& root)
{
    Shapes shapes;
    for (const ShapeKind& kind : shapeKinds()) {
        Keys keys = placeKeysAnd(kind.ownKeys);
        keys.insert(keys.end(), {"turn", "tilt", "roll", "color", "top", "pattern"});
        if (kind.hasBody) {
            keys.insert(keys.end(), {"size", "surface", "solid", "visible"});
        }
        for (const Entry& entry : root.list(kind.name, keys)) {
            shapes.add(entry, kind);
        }
    }
    return shapes;
}

// A point typed a little above or below the ground is put on it.
std::vector<Place> groundedPlaces(const Entry& entry, const CollisionMesh& solid)
{
    std::vector<Place> places = entry.places();
    for (Place& place : places) {
        const Vec3 from = place.ground + kUp;
        const Vec3 down = kUp * -3;
        const std::optional<RayHit> hit = solid.castRay(from, down);
        if (!hit || hit->normal.y <= 0) {
            entry.fail("this point, or a copy of it, is not on the ground");
        }
        place.ground = from + down * hit->share;
    }
    return places;
}

void readSpawnPoints(const Entry& root, Arena& arena)
{
    for (const Entry& entry : root.list("spawn", placeKeysAnd({"turn"}))) {
        for (const Place& place : groundedPlaces(entry, arena.solid)) {
            arena.spawnPoints.push_back(place);
            if (arena.fallHeight && place.ground.y <= *arena.fallHeight) {
                entry.fail("this point is below fall_height");
            }
        }
        if (arena.spawnPoints.size() > kMaxSpawnPoints) {
            entry.fail("more than " + std::to_string(kMaxSpawnPoints) + " spawn points");
        }
    }
}

void readPads(const Entry& root, Arena& arena)
{
    for (const Entry& entry : root.list("pickup", placeKeysAnd({"item"}))) {
        const auto item =
            Item(1 + entry.choice("item", {"repair", "rockets", "missile", "mines", "shockwave",
                                           "shield", "boost", "mystery"}));
        for (const Place& place : groundedPlaces(entry, arena.solid)) {
            arena.pads.push_back({place.ground, item});
        }
        if (arena.pads.size() > kMaxPads) {
            entry.fail("more than " + std::to_string(kMaxPads) + " pickups");
        }
    }
}

// Without any, two spawn points far apart serve, so that every arena plays every mode.
void readBases(const Entry& root, Arena& arena)
{
    std::vector<Place> bases;
    for (const Entry& entry : root.list("base", placeKeysAnd({}))) {
        std::ranges::copy(groundedPlaces(entry, arena.solid), std::back_inserter(bases));
        if (bases.size() > 2) {
            entry.fail("more than two bases");
        }
    }
    const auto furthestFrom = [&](const Place& from) {
        return std::ranges::max(arena.spawnPoints, {}, [&](const Place& each) {
            return distance(each.ground, from.ground);
        });
    };
    while (bases.size() < 2) {
        bases.push_back(furthestFrom(bases.empty() ? arena.spawnPoints[0] : bases[0]));
    }
    arena.bases = {bases[0].ground, bases[1].ground};
}

Sky readSky(const Entry& root)
{
    const Sky usual;
    const std::optional<Entry> sky =
        root.table("sky", {"zenith", "horizon", "sunlight", "shade", "haze", "clouds"});
    if (!sky) {
        return usual;
    }
    return {sky->colour("zenith", usual.zenith),       sky->colour("horizon", usual.horizon),
            sky->colour("sunlight", usual.sunlight),   sky->colour("shade", usual.shade),
            sky->number("haze", 50, 5000, usual.haze), sky->integer("clouds", 0, 40, usual.clouds)};
}

} // namespace

bool isOverTheVoid(Vec3 point, const Arena& arena)
{
    const float floor = arena.fallHeight.value_or(arena.solid.bounds().low.y);
    return point.y < floor || arena.solid.isClear(point, {point.x, floor, point.z});
}

std::shared_ptr<const Arena> readArena(std::string_view text, const std::string& fileName)
{
    const TomlFile file(text, fileName, kMaxArenaBytes, kArenaFormat);
    const Entry root(file, file.root(),
                     Keys{"format", "name", "fall_height", "sky", "box", "ramp", "cylinder", "ring",
                          "ball", "sign", "spawn", "pickup", "base"});
    Shapes shapes = readShapes(root);
    if (shapes.solid.empty()) {
        throw InputError(fileName + ": an arena needs something solid to drive on");
    }
    Arena arena{.name = root.has("name") ? root.text("name", kMaxNameBytes) : "Arena",
                .source = std::string(text),
                .solid = CollisionMesh(std::move(shapes.solid)),
                .faces = std::move(shapes.faces),
                .sky = readSky(root)};
    if (root.has("fall_height")) {
        arena.fallHeight = root.number("fall_height", -kMaxExtent, kMaxExtent, 0);
    }
    readSpawnPoints(root, arena);
    if (arena.spawnPoints.empty()) {
        throw InputError(fileName + ": an arena needs at least one [[spawn]]");
    }
    removeBlockedSpawnPoints(arena, shapes.shapeEnds);
    readPads(root, arena);
    readBases(root, arena);
    return std::make_shared<const Arena>(std::move(arena));
}

} // namespace kb
