// Sets the members behind QML properties, so that their signal is sent only for a change.
#pragma once

#include <tuple>
#include <type_traits>

namespace kb {

// True if any of them changed.
template <class... Values>
bool assignAll(std::tuple<Values&...> members,
               const std::type_identity_t<std::tuple<Values...>>& values)
{
    const bool differs = members != values;
    members = values;
    return differs;
}

} // namespace kb
