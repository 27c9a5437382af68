#include "wire/state.h"

#include "wire/delta.h"
#include "wire/sketch.h"

#include <bitset>

namespace kb {
namespace {

// The sizes that the differences usually have after three ticks of a fight.
constexpr int kSteeringBits = 8;
constexpr int kVelocityBits = 11;
constexpr int kSpinBits = 9;
constexpr int kPositionBits = 2;
constexpr int kHeadingBits = 6;

// In the steps of a sketch.
constexpr int kSketchVelocityBits = 2;
constexpr int kSketchPositionBits = 2;
constexpr int kSketchHeadingBits = 3;

template <class Value>
Value aged(Value value, int32_t ticks)
{
    visitFields(agerBy(ticks), value);
    return value;
}

// What is covered in some ticks if the rate moves evenly from one value to another.
int64_t covered(int64_t fromRate, int64_t toRate, int32_t ticks)
{
    return (fromRate * (ticks - 1) + toRate * (ticks + 1)) / 2;
}

template <class Stream>
void codeAxis(Stream& stream, Coded<Stream, Motion> motion, const Motion& old,
              int32_t Fixed3::* axis, int32_t ticks)
{
    codeNear(stream, motion.velocity.*axis, old.velocity.*axis, kVelocityBits);
    const int64_t moved = covered(old.velocity.*axis, motion.velocity.*axis, ticks) / kTickRate;
    codeNear(stream, motion.position.*axis, int32_t(old.position.*axis + moved), kPositionBits);
}

// Rates go first: knowing both ends, the reader can all but work out where they led.
template <class Stream>
void codeMotion(Stream& stream, Coded<Stream, Motion> motion, const Motion& old, int32_t ticks)
{
    assignIfReading<Stream>(motion, old);
    if (!codeFlag(stream, motion != old)) {
        return;
    }
    if (codeFlag(stream, motion.steering != old.steering)) {
        codeNear(stream, motion.steering, old.steering, kSteeringBits);
    }
    codeAxis(stream, motion, old, &Fixed3::x, ticks);
    codeAxis(stream, motion, old, &Fixed3::z, ticks);
    if (codeFlag(stream,
                 motion.position.y != old.position.y || motion.velocity.y != old.velocity.y)) {
        codeAxis(stream, motion, old, &Fixed3::y, ticks);
    }
    codeNear(stream, motion.spin, old.spin, kSpinBits);

    constexpr int64_t kHeadingPerThousandSpin = 170; // 65536 / (2 pi * 1024 * 60)
    const int64_t expected =
        old.heading + covered(old.spin, motion.spin, ticks) * kHeadingPerThousandSpin / 1000;
    auto surprise = int16_t(motion.heading - expected);
    codeNear(stream, surprise, 0, kHeadingBits);
    assignIfReading<Stream>(motion.heading, uint16_t(expected + surprise));
    stream.require(isInRange(motion));
}

// A bit for "all as expected", and otherwise each of the fields that are visited.
template <class Stream, class VisitPart>
void codePart(Stream& stream, Coded<Stream, Kart> kart, const Kart& expected, VisitPart visitPart)
{
    bool changed = false;
    visitPart([&](const Field&, auto a, auto b) { changed = changed || a != b; }, kart, expected);
    if (codeFlag(stream, changed)) {
        visitPart(changedFieldCoder(stream), kart, expected);
    }
}

template <class Stream>
void codeKart(Stream& stream, Coded<Stream, Kart> kart, const Kart& old, int32_t ticks)
{
    Kart expected = aged(old, ticks);
    expected.isSketch = false;
    assignIfReading<Stream>(kart, expected);
    codePart(stream, kart, expected, [](auto&&... all) { visitStatus(all...); });
    codeDelta(stream, kart.input, expected.input);
    codeMotion(stream, kart.motion, expected.motion, ticks);
}

template <class Stream>
void codeSteps(Stream& stream, Coded<Stream, int32_t> value, int32_t expected, int32_t step,
               int usualBits)
{
    int32_t steps = value / step;
    stream.require(Stream::kReads || steps * step == value);
    codeNear(stream, steps, inSteps(expected, step), usualBits);
    assignIfReading<Stream>(value, std::clamp<int64_t>(int64_t{steps} * step, -(1 << 30), 1 << 30));
}

// The coasted motion has gone on at its old velocity, where the truth has changed it on the way.
template <class Stream>
void codePose(Stream& stream, Coded<Stream, Motion> motion, const Motion& coasted, int32_t ticks)
{
    for (const auto axis : {&Fixed3::x, &Fixed3::z, &Fixed3::y}) {
        const bool upright = axis == &Fixed3::y;
        codeSteps(stream, motion.velocity.*axis, coasted.velocity.*axis, kSketchVelocityStep,
                  upright ? 0 : kSketchVelocityBits);
        const int64_t gained =
            (int64_t{motion.velocity.*axis} - coasted.velocity.*axis) * ticks / (2 * kTickRate);
        codeSteps(stream, motion.position.*axis, int32_t(coasted.position.*axis + gained),
                  kSketchPositionStep, upright ? 0 : kSketchPositionBits);
    }
    int32_t turned = int16_t(motion.heading - coasted.heading);
    codeSteps(stream, turned, 0, kSketchHeadingStep, kSketchHeadingBits);
    assignIfReading<Stream>(motion.heading, uint16_t(coasted.heading + turned));
    stream.require(isInRange(motion));
}

template <class Stream>
void codeSketch(Stream& stream, Coded<Stream, Kart> kart, const Kart& old, int32_t ticks)
{
    const Kart expected = coasted(old, ticks);
    assignIfReading<Stream>(kart, expected);
    if (!codeFlag(stream, kart != expected)) {
        return;
    }
    codePart(stream, kart, expected, [](auto&&... all) { visitStanding(all...); });
    codePart(stream, kart, expected, [](auto&&... all) { visitLooks(all...); });
    if (codeFlag(stream, kart.motion != expected.motion)) {
        codePose(stream, kart.motion, expected.motion, ticks);
    }
}

// A new projectile has flown straight from about where its owner is.
template <class Stream>
void codeNewProjectile(Stream& stream, Coded<Stream, Projectile> projectile, const World& world)
{
    codeRanged(stream, projectile.owner, 0, world.endSeat() - 1);
    const Kart& owner = world.karts[projectile.owner];
    codeNear(stream, projectile.serial, owner.shots - 1, owner.isSketch ? 11 : 0);
    codeEnum(stream, projectile.weapon, Weapon::Mine);
    if (codeFlag(stream, projectile.target != NoSeat)) {
        codeRanged(stream, projectile.target, 0, kMaxSeats - 1);
    }
    codeNear(stream, projectile.age, 0, 2);
    codeNear(stream, projectile.reach, 0, 14);
    for (const auto axis : {&Fixed3::x, &Fixed3::y, &Fixed3::z}) {
        const bool upright = axis == &Fixed3::y;
        codeNear(stream, projectile.stride.*axis, 0, upright ? 0 : 11);
        const int64_t drift =
            projectile.stride.*axis - int64_t{owner.motion.velocity.*axis} / kTickRate;
        const auto expected = int32_t(owner.motion.position.*axis + drift * projectile.age);
        codeNear(stream, projectile.position.*axis, expected, owner.isSketch ? 8 : upright ? 0 : 3);
    }
}

// Where one of the baseline's projectiles is now, if it is still there. The oldest come first.
std::optional<size_t> placeOf(const Projectile& expected, std::span<const Projectile> list,
                              size_t from)
{
    for (; from < list.size() && list[from].age >= expected.age; ++from) {
        if (expected.weapon == Weapon::Missile ? list[from].is(expected.owner, expected.serial)
                                               : list[from] == expected) {
            return from;
        }
    }
    return std::nullopt;
}

// The baseline's survivors come first: at a bit each, but for missiles, which steer. Each of the
// rest says how many survivors stand behind it, which in a crowd may be some.
template <class Stream>
void codeProjectiles(Stream& stream, Coded<Stream, World> world, const World& old, int32_t ticks)
{
    auto& list = world.projectiles;
    if constexpr (Stream::kReads) {
        list.clear();
    }
    std::bitset<kMaxProjectiles> isSurvivor;
    size_t survivors = 0;
    size_t next = 0;
    for (Projectile expected : old.projectiles) {
        expected.fly(ticks);
        const std::optional<size_t> place = placeOf(expected, list, next);
        if (expected.reach > 0 && codeFlag(stream, place.has_value())) {
            if constexpr (Stream::kReads) {
                list.push_back(expected);
            }
            next = place.value_or(survivors) + 1;
            isSurvivor.set(next - 1);
            ++survivors;
            if (expected.weapon == Weapon::Missile) {
                codeDelta(stream, list[next - 1], expected);
            }
        }
    }
    size_t index = 0;
    for (size_t count = survivors; count < kMaxProjectiles && codeFlag(stream, count < list.size());
         ++count, ++index) {
        while (!Stream::kReads && isSurvivor[index]) {
            ++index;
        }
        auto behind = uint32_t(count - index);
        stream.count(behind, 0);
        if constexpr (Stream::kReads) {
            stream.require(behind <= survivors);
            index = count - (stream.failed() ? 0 : behind);
            list.emplace(list.begin() + std::ptrdiff_t(index));
        }
        codeNewProjectile(stream, list[index], world);
    }
    for (const Projectile& projectile : list) {
        stream.require(isInRange(projectile));
    }
}

template <class Stream>
void codePads(Stream& stream, Coded<Stream, World> world, const World& old, int32_t ticks)
{
    const auto expected = [&](const PadState& pad) { return aged(pad, ticks); };
    const bool changed =
        codeFlag(stream, !std::ranges::equal(world.pads, old.pads, {}, {}, expected));
    for (size_t index = 0; index < old.pads.size(); ++index) {
        if (changed) {
            codeDelta(stream, world.pads[index], expected(old.pads[index]));
        } else {
            assignIfReading<Stream>(world.pads[index], expected(old.pads[index]));
        }
    }
}

template <class Stream>
void codeEvents(Stream& stream, Coded<Stream, Events> events, const World& world)
{
    codeList(stream, events, kMaxEventsInState, [&](auto& event) {
        auto ticksAgo = uint32_t(world.tick - event.tick);
        stream.count(ticksAgo, 2);
        assignIfReading<Stream>(event.tick, world.tick - int32_t(ticksAgo));
        visitFields(changedFieldCoder(stream), event, static_cast<const Event&>(Event{}));
        stream.require(event.seat < world.endSeat() && event.other < world.endSeat());
    });
}

template <class Stream>
StateBits codeContents(Stream& stream, Coded<Stream, World> world, Coded<Stream, Events> events,
                       const World& old)
{
    const int32_t ticks = world.tick - old.tick;
    BitMeter meter(stream);
    StateBits bits;
    codeDelta(stream, world.round, aged(old.round, ticks));
    bits.header = meter.spent();
    for (Seat seat{}; seat < old.endSeat(); ++seat) {
        if (isCrowd(old) && codeFlag(stream, world.karts[seat].isSketch)) {
            codeSketch(stream, world.karts[seat], old.karts[seat], ticks);
        } else {
            codeKart(stream, world.karts[seat], old.karts[seat], ticks);
        }
        bits.karts[seat] = meter.spent();
    }
    codeProjectiles(stream, world, old, ticks);
    bits.projectiles = meter.spent();
    codePads(stream, world, old, ticks);
    bits.pickups = meter.spent();
    codeEvents(stream, events, world);
    bits.events = meter.spent();
    return bits;
}

struct Header {
    bool full = false;
    Tick tick; // if full
    int seats = 1;
    int pads = 0;
    ShortTick baseline; // otherwise
    uint32_t ticksLater = 0;

    World blankWorld() const
    {
        return {tick, {}, std::vector<Kart>(seats), {}, std::vector<PadState>(pads)};
    }
};

template <class Stream>
void codeHeader(Stream& stream, Coded<Stream, Header> header)
{
    codeBits(stream, header.full, 1);
    if (header.full) {
        codeBits(stream, header.tick.count, 32);
        codeRanged(stream, header.seats, 1, kMaxSeats);
        codeRanged(stream, header.pads, 0, kMaxPads);
    } else {
        codeBits(stream, header.baseline.low, 16);
        stream.count(header.ticksLater, 2);
        stream.require(header.ticksLater <= kOldestBaseline);
    }
}

} // namespace

void encodeState(const World& world, const Events& events, const World* baseline, Bytes& out)
{
    BitWriter writer(out);
    if (baseline && world.tick - baseline->tick <= kOldestBaseline) {
        codeHeader(writer, {.baseline = ShortTick(baseline->tick),
                            .ticksLater = uint32_t(world.tick - baseline->tick)});
        codeContents(writer, world, events, *baseline);
        return;
    }
    const Header header{true, world.tick, world.endSeat(), int(world.pads.size())};
    codeHeader(writer, header);
    codeContents(writer, world, events, header.blankWorld());
}

Decoded decodeState(ByteView bytes, const BaselineFinder& findBaseline, State& state)
{
    BitReader reader(bytes);
    Header header;
    codeHeader(reader, header);
    if (reader.failed()) {
        return Decoded::Malformed;
    }
    const World blank = header.full ? header.blankWorld() : World{};
    const World* baseline = header.full ? &blank : findBaseline(header.baseline);
    if (!baseline) {
        return Decoded::NoBaseline;
    }
    state.world = *baseline;
    state.world.tick = baseline->tick + int32_t(header.ticksLater);
    state.bits = codeContents(reader, state.world, state.events, *baseline);
    state.bits.full = header.full;
    return reader.finished() && seatsAreSound(state.world) ? Decoded::Fine : Decoded::Malformed;
}

} // namespace kb
