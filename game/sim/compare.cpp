#include "sim/compare.h"

#include "sim/fields.h"

namespace kb {
namespace {

template <class Value>
std::optional<std::string_view> firstField(const Value& a, const Value& b)
{
    std::optional<std::string_view> first;
    visitFields(
        [&](const Field& field, auto left, auto right) {
            if (!first && left != right) {
                first = field.name;
            }
        },
        a, b);
    return first;
}

template <class Value>
std::optional<Difference> firstInList(const std::string& name, const std::vector<Value>& a,
                                      const std::vector<Value>& b)
{
    if (a.size() != b.size()) {
        return Difference{name + ".count"};
    }
    for (size_t index = 0; index < a.size(); ++index) {
        if (const auto field = firstField(a[index], b[index])) {
            return Difference{name + "[" + std::to_string(index) + "]." + std::string(*field),
                              Is<Value, Kart> ? Seat(index) : NoSeat};
        }
    }
    return std::nullopt;
}

} // namespace

uint64_t hashWorld(const World& world)
{
    uint64_t hash = 0xcbf29ce484222325U; // FNV-1a, a field at a time
    const auto add = [&](const Field& /*field*/, auto value) {
        hash = (hash ^ uint32_t(value)) * 0x100000001b3U;
    };
    const auto addList = [&](const auto& list) {
        add({}, list.size());
        for (const auto& value : list) {
            visitFields(add, value);
        }
    };
    add({}, world.tick.count);
    visitFields(add, world.round);
    addList(world.karts);
    addList(world.projectiles);
    addList(world.pads);
    return hash;
}

std::optional<Difference> firstDifference(const World& a, const World& b)
{
    if (a == b) {
        return std::nullopt;
    }
    if (auto difference = firstInList("kart", a.karts, b.karts)) {
        return difference;
    }
    if (auto difference = firstInList("projectile", a.projectiles, b.projectiles)) {
        return difference;
    }
    if (auto difference = firstInList("pad", a.pads, b.pads)) {
        return difference;
    }
    const auto field = firstField(a.round, b.round);
    return Difference{field ? "round." + std::string(*field) : "tick"};
}

std::optional<std::string_view> firstDifference(const Kart& a, const Kart& b)
{
    return firstField(a, b);
}

} // namespace kb
