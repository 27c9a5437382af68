// A value that is made when it is first asked for, from any thread, and freed with its holder.
#pragma once

#include <memory>
#include <mutex>

namespace kb {

template <class Value>
class MadeOnce {
public:
    template <class Make>
    const std::shared_ptr<const Value>& get(Make make) const
    {
        std::call_once(m_slot->made, [&] { m_slot->value = make(); });
        return m_slot->value;
    }

private:
    struct Slot {
        std::once_flag made;
        std::shared_ptr<const Value> value;
    };

    std::unique_ptr<Slot> m_slot = std::make_unique<Slot>();
};

} // namespace kb
