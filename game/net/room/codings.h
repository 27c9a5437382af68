// One tick's snapshot as bytes, made once for all the clients that have the same baseline.
#pragma once

#include "net/recycling_queue.h"
#include "wire/messages.h"

namespace kb {

class Codings {
public:
    // With no baseline it is always made anew, as each client has events of its own to be told.
    const Bytes& get(std::optional<Tick> baseline, auto encodeInto)
    {
        const auto known = std::ranges::find(m_codings, baseline, &Coding::baseline);
        if (baseline && known != m_codings.end()) {
            return known->bytes;
        }
        Coding& coding = known != m_codings.end() ? *known : m_codings.claim();
        coding.baseline = baseline;
        coding.bytes.reserve(kUsualMostBytes);
        encodeInto(coding.bytes);
        return coding.bytes;
    }

    bool empty() const { return m_codings.empty(); }
    void clear() { m_codings.clear(); }

private:
    struct Coding {
        std::optional<Tick> baseline;
        Bytes bytes;
    };

    RecyclingQueue<Coding> m_codings;
};

} // namespace kb
