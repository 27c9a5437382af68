// Smoke, sparks and fire. They are only for the eye, and live in a pool of fixed size.
#pragma once

#include "app/view/sprites.h"
#include "sim/random.h"

namespace kb {

class Particles {
public:
    void sparks(Vec3 place, Vec3 colour, int count);
    void spark(Vec3 place, Vec3 velocity, Vec3 colour);
    void shockwave(Vec3 place, float radius, Vec3 colour);
    void confetti(Vec3 place, int count);
    void explosion(Vec3 place, float size, Vec3 shardColour);
    void smoke(Vec3 place, Vec3 colour, float size, float seconds);
    void flame(Vec3 place);

    // True now and then, about this many times a second.
    bool sometimes(float rate, float seconds) { return m_random.chance(rate * seconds); }

    // What is too small to be seen from near here is left out, so that the pool lasts in a crowd.
    void focusOn(Vec3 place) { m_focus = place; }

    void clear() { m_pool = {}; }
    void advance(float seconds);
    void draw(Sprites& sprites) const;

private:
    struct Particle {
        Vec3 position;
        Vec3 velocity;
        float lift = 0; // m/s²
        float startRadius = 0;
        float endRadius = 0;
        float lifetime = 0;
        Look look;
        bool lies = false; // level, rather than facing the eye
        float age = 0;
    };

    void add(const Particle& particle);
    Vec3 scatter(float speed);

    std::array<Particle, 768> m_pool{};
    size_t m_next = 0;
    Vec3 m_focus;
    Random m_random;
};

} // namespace kb
