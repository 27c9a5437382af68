// An arena: what is solid, what is seen, and where karts and pickups appear.
#pragma once

#include "arena/collision_mesh.h"
#include "arena/made_once.h"

#include <array>
#include <string>

namespace kb {

inline constexpr size_t kMaxArenaBytes = size_t{256} * 1024;
inline constexpr int kMaxSpawnPoints = 128;
inline constexpr int kMaxPads = 64;

// A mystery pad gives any item but a repair.
enum class Item : int32_t {
    None,
    Repair,
    Rockets,
    Missile,
    Mines,
    Shockwave,
    Shield,
    Boost,
    Mystery
};

enum class Pattern : uint8_t {
    Plain,
    Tiles,
    Stripes,
    Chevrons,
    Crowd,
    Glow,
    Windows,
    Strata,
    Planks
};

using Rgb = uint32_t; // 0xRRGGBB

struct Place {
    Vec3 ground;
    float heading = 0;
};

struct Face {
    Triangle triangle;
    Rgb colour;
    Pattern pattern;
    Place place; // of its shape, which the pattern follows
};

struct Pad {
    Vec3 ground;
    Item item = Item::None;
};

struct Sky {
    Rgb zenith = 0x2f86e6;
    Rgb horizon = 0xd4ecfb; // and the haze
    Rgb sunlight = 0x9e8745;
    Rgb shade = 0x99a3cc;
    float haze = 520; // metres
    int clouds = 14;
};

class NavMesh;

struct Arena {
    std::string name;
    std::string source; // the file's text, which servers send and recordings keep
    CollisionMesh solid;
    std::vector<Face> faces;
    std::vector<Place> spawnPoints;
    std::vector<Pad> pads;
    std::array<Vec3, 2> bases; // where each team's flag stands
    // Below this a kart has fallen. An arena that gives none is closed: nothing should leave it.
    std::optional<float> fallHeight;
    Sky sky;
    MadeOnce<NavMesh> navMesh; // by the first bot that drives here
};

// True if there is no ground between the point and the height at which a kart has fallen.
bool isOverTheVoid(Vec3 point, const Arena& arena);

// Throws InputError.
std::shared_ptr<const Arena> readArena(std::string_view text, const std::string& fileName);

} // namespace kb
