// Rubber on the ground, in a pool of fixed size.
#pragma once

#include "app/view/sprites.h"

namespace kb {

class SkidMarks {
public:
    void add(Vec3 from, Vec3 to, Vec3 normal)
    {
        m_pool[m_next++ % m_pool.size()] = {from, to, normal, kLifetime};
    }
    void clear() { m_pool = {}; }

    void draw(Sprites& sprites, float seconds)
    {
        for (size_t age = 0; age < m_pool.size(); ++age) {
            Mark& mark = m_pool[(m_next + age) % m_pool.size()];
            mark.left = std::max(mark.left - seconds, 0.0F);
            if (mark.left > 0) {
                // They also fade before the pool runs out, so that none is seen to vanish.
                const float strength =
                    std::min(shareOf(mark.left, 0, 2), shareOf(float(age), 0, 64));
                const Vec3 half = (mark.to - mark.from) * 0.5F;
                sprites.patch(mark.from + half + mark.normal * 0.03F,
                              normalized(cross(half, mark.normal)) * 0.19F, half,
                              {{0.08F, 0.07F, 0.12F}, 0.38F * strength, 0, 3, 0, Look::kStrip});
            }
        }
    }

private:
    static constexpr float kLifetime = 7;

    struct Mark {
        Vec3 from;
        Vec3 to;
        Vec3 normal;
        float left = 0;
    };

    std::array<Mark, 512> m_pool{};
    size_t m_next = 0;
};

} // namespace kb
