#include "app/view/particles.h"

namespace kb {
namespace {

constexpr Vec3 kFire{1, 0.5F, 0.1F};
constexpr Vec3 kFlash{1, 0.9F, 0.55F};
constexpr Vec3 kSoot{0.2F, 0.19F, 0.22F};
constexpr float kAirLag = 0.45F;  // seconds in which the air takes most of a particle's speed
constexpr float kLeastRange = 55; // metres
constexpr float kRangePerRadius = 60;

} // namespace

void Particles::add(const Particle& particle)
{
    const float range =
        kLeastRange + kRangePerRadius * std::max(particle.startRadius, particle.endRadius);
    if (distance(particle.position, m_focus) < range) {
        m_pool[m_next++ % m_pool.size()] = particle;
    }
}

Vec3 Particles::scatter(float speed)
{
    const Vec3 direction =
        normalized({m_random.between(-1, 1), m_random.between(-0.2F, 1), m_random.between(-1, 1)});
    return direction * (speed * m_random.between(0.4F, 1));
}

void Particles::sparks(Vec3 place, Vec3 colour, int count)
{
    add({place, {}, 0, 0.35F, 0.8F, 0.12F, {kFlash, 0.9F, 0.7F}});
    for (int spark = 0; spark < count; ++spark) {
        add({place,
             scatter(12),
             -18,
             0.13F,
             0.05F,
             m_random.between(0.25F, 0.5F),
             {colour, 1, 0.2F, 4}});
    }
}

void Particles::spark(Vec3 place, Vec3 velocity, Vec3 colour)
{
    add({place,
         velocity + scatter(7),
         -16,
         0.11F,
         0.04F,
         m_random.between(0.2F, 0.4F),
         {colour, 1, 0.25F, 4}});
}

void Particles::shockwave(Vec3 place, float radius, Vec3 colour)
{
    add({place, {}, 0, 1, radius, 0.45F, {colour, 0.9F, 0.3F, 9, 0.72F}, true});
    add({place + kUp * 0.3F,
         {},
         0,
         0.5F,
         radius * 0.7F,
         0.35F,
         {{1, 1, 1}, 0.8F, 0.5F, 14, 0.85F},
         true});
    for (int index = 0; index < 24; ++index) {
        spark(place, forwardOf(float(index) * kPi / 12) * (radius * 3), colour);
    }
}

void Particles::confetti(Vec3 place, int count)
{
    for (; count > 0; --count) {
        add({place,
             scatter(16) + kUp * 8,
             -6,
             0.14F,
             0.12F,
             m_random.between(1.2F, 2.2F),
             {channelsOf(kColours[m_random.below(kColourCount)].colour), 1, 0, 12, 0, 1}});
    }
}

void Particles::explosion(Vec3 place, float size, Vec3 shardColour)
{
    for (int puff = 0; puff < 6; ++puff) {
        add({place,
             scatter(size * 2),
             3,
             size * 0.2F,
             size * 0.45F,
             m_random.between(0.7F, 1.2F),
             {kSoot, 0.7F, 0, 4}});
    }
    for (int ball = 0; ball < 8; ++ball) {
        add({place,
             scatter(size * 2.6F),
             4,
             size * 0.22F,
             size * 0.4F,
             m_random.between(0.3F, 0.55F),
             {mix(kFire, kFlash, m_random.between(0, 0.7F)), 1, 0.25F, 5}});
    }
    add({place, {}, 0, size * 0.3F, size, 0.22F, {kFlash, 0.8F, 0.8F, 6, 0.75F}});
    for (int shard = 0; shard < 12; ++shard) {
        add({place,
             scatter(24),
             -20,
             0.2F,
             0.12F,
             m_random.between(0.5F, 0.9F),
             {shardColour, 1, 0, 12, 0, 1}});
    }
}

void Particles::smoke(Vec3 place, Vec3 colour, float size, float seconds)
{
    add({place, scatter(1), 2, size * 0.45F, size, seconds, {colour, 0.55F, 0, 2.5F}});
}

void Particles::flame(Vec3 place)
{
    add({place + scatter(0.6F),
         scatter(2),
         9,
         0.6F,
         0.2F,
         0.35F,
         {mix(kFire, kFlash, m_random.between(0, 0.6F)), 1, 0.3F, 3}});
}

void Particles::advance(float seconds)
{
    const float kept = std::exp(-seconds / kAirLag);
    for (Particle& particle : m_pool) {
        if (particle.age < particle.lifetime) {
            particle.age += seconds;
            particle.velocity = particle.velocity * kept + kUp * (particle.lift * seconds);
            particle.position += particle.velocity * seconds;
        }
    }
}

void Particles::draw(Sprites& sprites) const
{
    for (size_t offset = 0; offset < m_pool.size(); ++offset) {
        const Particle& particle = m_pool[(m_next + offset) % m_pool.size()]; // oldest first
        if (particle.age < particle.lifetime) {
            const float share = particle.age / particle.lifetime;
            Look look = particle.look;
            look.opacity *= 1 - share * share;
            const float radius = mix(particle.startRadius, particle.endRadius, share * (2 - share));
            if (particle.lies) {
                sprites.patch(particle.position, {radius, 0, 0}, {0, 0, -radius}, look);
            } else {
                sprites.disc(particle.position, radius, look);
            }
        }
    }
}

} // namespace kb
