// What a player can do, and which keys and pad inputs do it.
#pragma once

#include <array>
#include <cstdint>

namespace kb {

enum class Control : uint8_t {
    Throttle,
    Brake,
    Left,
    Right,
    Handbrake,
    Fire,
    Item,
    LookBack,
    Reset
};

struct ControlInfo {
    Control control;
    const char* key; // in the settings file
    const char* title;
};

inline constexpr auto kControls = std::to_array<ControlInfo>({
    {Control::Throttle, "throttle", "Throttle"},
    {Control::Brake, "brake", "Brake and reverse"},
    {Control::Left, "left", "Steer left"},
    {Control::Right, "right", "Steer right"},
    {Control::Handbrake, "drift", "Drift"},
    {Control::Fire, "fire", "Fire"},
    {Control::Item, "item", "Use item"},
    {Control::LookBack, "look_back", "Look back"},
    {Control::Reset, "reset", "Reset the kart"},
});

// From 0 to 1, by Control.
using Amounts = std::array<float, kControls.size()>;

// What works the menus, from keys or a pad.
enum class Gesture : uint8_t { Up, Down, Left, Right, Accept, Back, Menu, Ready };

} // namespace kb
