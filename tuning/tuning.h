// One value for every parameter.
#pragma once

#include "tuning/parameters.h"

#include <cstddef>
#include <optional>

namespace kb {

constexpr std::optional<size_t> findParameter(std::string_view name)
{
    for (size_t index = 0; index < kParameters.size(); ++index) {
        if (kParameters[index].name == name) {
            return index;
        }
    }
    return std::nullopt;
}

// Looked up while compiling: tuning["engine.force"] is an array read, and a typo fails to build.
struct ParameterName {
    consteval ParameterName(const char* name)
    {
        while (kParameters.at(index).name != name) {
            ++index;
        }
    }
    size_t index = 0;
};

struct Tuning {
    constexpr Tuning()
    {
        for (size_t index = 0; index < values.size(); ++index) {
            values[index] = kParameters[index].standard;
        }
    }

    float operator[](ParameterName name) const { return values[name.index]; }
    float& operator[](ParameterName name) { return values[name.index]; }
    bool operator==(const Tuning&) const = default;

    // These values for the room, with the camera and netcode values of another set.
    Tuning withLocalsOf(const Tuning& other) const
    {
        Tuning mixed = *this;
        for (size_t index = 0; index < values.size(); ++index) {
            if (kParameters[index].isLocal()) {
                mixed.values[index] = other.values[index];
            }
        }
        return mixed;
    }

    std::array<float, kParameters.size()> values{};
};

} // namespace kb
