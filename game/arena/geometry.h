// Vectors and angles that give the same bits on every machine: no libm but sqrt.
// Y is up. Heading 0 faces -Z, and grows to the left.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>
#include <utility>

namespace kb {

inline constexpr float kPi = std::numbers::pi_v<float>;
inline constexpr float kDegree = kPi / 180;

struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    bool operator==(const Vec3&) const = default;
    Vec3 operator-() const { return {-x, -y, -z}; }
    Vec3 operator+(Vec3 other) const { return {x + other.x, y + other.y, z + other.z}; }
    Vec3 operator-(Vec3 other) const { return {x - other.x, y - other.y, z - other.z}; }
    Vec3 operator*(float factor) const { return {x * factor, y * factor, z * factor}; }
    Vec3& operator+=(Vec3 other) { return *this = *this + other; }
    Vec3& operator-=(Vec3 other) { return *this = *this - other; }
};

inline constexpr Vec3 kUp{0, 1, 0};

inline float dot(Vec3 a, Vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Vec3 cross(Vec3 a, Vec3 b)
{
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline float length(Vec3 vector)
{
    return std::sqrt(dot(vector, vector));
}

inline float distance(Vec3 a, Vec3 b)
{
    return length(a - b);
}

inline Vec3 normalized(Vec3 vector, Vec3 ifZero = kUp)
{
    const float size = length(vector);
    return size > 1e-6F ? vector * (1 / size) : ifZero;
}

inline Vec3 level(Vec3 vector)
{
    return {vector.x, 0, vector.z};
}

template <class Value>
Value mix(Value from, Value to, float share)
{
    return from + (to - from) * share;
}

// Where a value lies between two ends, from 0 to 1.
inline float shareOf(float value, float from, float to)
{
    return std::clamp((value - from) / (to - from), 0.0F, 1.0F);
}

inline float smoothStep(float share)
{
    return share * share * (3 - 2 * share);
}

// Halves go away from zero, so that a mirrored path rounds to a mirrored result.
inline int32_t rounded(float value)
{
    return int32_t(value + (value < 0 ? -0.5F : 0.5F));
}

// The same angle, from -pi to pi.
inline float wrapped(float angle)
{
    return std::abs(angle) < 3 ? angle // as most are, which spares a slow division
                               : angle - float(rounded(angle / (2 * kPi))) * (2 * kPi);
}

inline float sine(float angle)
{
    float x = wrapped(angle);
    if (std::abs(x) > kPi / 2) {
        x = (x < 0 ? -kPi : kPi) - x;
    }
    const float square = x * x;
    const float tail = 1.0F / 362880 - square * (1.0F / 39916800);
    return x * (1 - square * (1.0F / 6 -
                              square * (1.0F / 120 - square * (1.0F / 5040 - square * tail))));
}

inline float cosine(float angle)
{
    return sine(kPi / 2 - std::abs(wrapped(angle)));
}

// atan2, to within 0.1 degrees.
inline float angleOf(float y, float x)
{
    const float larger = std::max(std::abs(x), std::abs(y));
    if (larger == 0) {
        return 0;
    }
    const float ratio = std::min(std::abs(x), std::abs(y)) / larger;
    float angle = ratio * (kPi / 4 + (1 - ratio) * (0.2447F + 0.0663F * ratio));
    if (std::abs(y) > std::abs(x)) {
        angle = kPi / 2 - angle;
    }
    if (x < 0) {
        angle = kPi - angle;
    }
    return y < 0 ? -angle : angle;
}

inline Vec3 forwardOf(float heading)
{
    return {-sine(heading), 0, -cosine(heading)};
}

inline float headingOf(Vec3 direction)
{
    return angleOf(-direction.x, -direction.z);
}

inline Vec3 turned(Vec3 vector, float angle)
{
    const float sin = sine(angle);
    const float cos = cosine(angle);
    return {vector.x * cos + vector.z * sin, vector.y, vector.z * cos - vector.x * sin};
}

// The share of a move after which a point is first within the radius of a centre.
inline std::optional<float> sweepToSphere(Vec3 from, Vec3 move, Vec3 centre, float radius)
{
    const Vec3 offset = from - centre;
    const float outside = dot(offset, offset) - radius * radius;
    if (outside <= 0) {
        return 0;
    }
    const float closing = -dot(offset, move);
    const float discriminant = closing * closing - dot(move, move) * outside;
    if (closing <= 0 || discriminant < 0) {
        return std::nullopt;
    }
    const float share = (closing - std::sqrt(discriminant)) / dot(move, move);
    return share <= 1 ? std::optional(share) : std::nullopt;
}

inline Vec3 nearestOnSegment(Vec3 point, Vec3 from, Vec3 to)
{
    const Vec3 span = to - from;
    const float squared = dot(span, span);
    return squared > 0 ? from + span * shareOf(dot(point - from, span), 0, squared) : from;
}

struct Box {
    Vec3 low{1e9F, 1e9F, 1e9F};
    Vec3 high{-1e9F, -1e9F, -1e9F};

    void include(Vec3 point)
    {
        low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
    }
    Box grown(Vec3 margin) const { return {low - margin, high + margin}; }
    Vec3 centre() const { return (low + high) * 0.5F; }
};

} // namespace kb
