// An invariant that a simulated match broke.
#pragma once

#include "sim/tick.h"

#include <format>
#include <optional>
#include <string>

namespace kb {

struct Violation {
    std::string invariant; // as docs/simulator.md names it
    std::string detail;
};

// Keeps only the first, as later ones are usually its consequences.
class ViolationLog {
public:
    template <class... Arguments>
    void require(bool condition, std::string_view invariant,
                 std::format_string<const Arguments&...> detail, const Arguments&... arguments)
    {
        if (!condition && !m_first) {
            m_first = {std::string(invariant), std::format(detail, arguments...)};
        }
    }

    const std::optional<Violation>& getFirst() const { return m_first; }

private:
    std::optional<Violation> m_first;
};

} // namespace kb
