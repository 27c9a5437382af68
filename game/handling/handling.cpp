#include "handling/handling.h"

#include "sim/body.h"
#include "sim/step.h"

namespace kb {
namespace {

constexpr Input kFullThrottle{.throttle = Input::kFullThrottle};
constexpr Input kFullLock{.steer = Input::kFullSteer, .throttle = Input::kFullThrottle};
constexpr int32_t kLongestTrial = 120 * kTickRate;
constexpr float kTopSpeedShare = 0.95F;
constexpr float kTreadmill = 300; // metres from the middle at which a kart is moved back there

// Its lip is at z = 0, far enough to the side that a kart moved back to the middle misses it.
constexpr Vec3 kRunUp{200, 0, 10};
constexpr std::string_view kRamp = "[[ramp]]\nat = [200, 0, 3.5]\nsize = [8, 1.5, 7]\n";
constexpr std::string_view kFloor =
    "[[box]]\nat = [0, -1, 0]\nsize = [900, 1, 900]\n[[spawn]]\nat = [0, 0, 0]\n";

const Arena& floorArena()
{
    static const auto kArena = readArena(kFloor, "floor");
    return *kArena;
}

const Arena& rampArena()
{
    static const auto kArena = readArena(std::string(kFloor).append(kRamp), "ramp");
    return *kArena;
}

// One kart on ground without end.
class TestKart {
public:
    TestKart(const Tuning& tuning, float speed, const Arena& arena = floorArena(), Vec3 ground = {})
        : m_tuning(tuning),
          m_arena(arena),
          m_world(makeWorld(arena, 1, 1))
    {
        m_world.round.phase = Phase::WarmUp;
        m_world.karts[0] = {.motion = {Fixed3::from(ground + kUp * kRideHeight),
                                       Fixed3::from(forwardOf(0) * speed)},
                            .state = KartState::Driving,
                            .health = 1};
    }

    void tick(const Input& input)
    {
        step(m_world, {&input, 1}, {}, m_arena, m_tuning, m_events);
        Fixed3& position = m_world.karts[0].motion.position;
        if (length(level(position.vector())) > kTreadmill) {
            m_movedBack += level(position.vector());
            position = {.y = position.y};
        }
    }

    int32_t ticks() const { return int32_t(m_world.tick.count); }
    float seconds() const { return float(ticks()) * kTickSeconds; }
    Body body() const { return Body(m_world.karts[0].motion); }
    Vec3 position() const { return body().position + m_movedBack; }
    float speed() const { return dot(body().velocity, body().forward); }
    bool isAirborne() const { return castWheelRays(body(), m_arena).touching() == 0; }

private:
    const Tuning& m_tuning;
    const Arena& m_arena;
    World m_world;
    Events m_events;
    Vec3 m_movedBack;
};

Trial accelerate(const Tuning& tuning)
{
    TestKart kart(tuning, 0);
    Trial trial{0, {{0, 0}}};
    for (kart.tick(kFullThrottle); kart.speed() > trial.figure && kart.ticks() < kLongestTrial;
         kart.tick(kFullThrottle)) {
        trial.figure = kart.speed();
        trial.curve.push_back({kart.seconds(), trial.figure});
    }
    return trial;
}

Trial timeToTop(Trial run)
{
    const float mark = run.figure * kTopSpeedShare;
    const auto reached = std::ranges::lower_bound(run.curve, mark, {}, &Trial::Point::y);
    const Trial::Point before = *(reached - 1);
    run.figure = mix(before.x, reached->x, shareOf(mark, before.y, reached->y));
    return run;
}

Trial brake(const Tuning& tuning, float topSpeed)
{
    TestKart kart(tuning, topSpeed);
    Trial trial{0, {{0, topSpeed}}};
    while (kart.speed() > 0 && kart.ticks() < kLongestTrial) {
        kart.tick({.throttle = -Input::kFullThrottle});
        trial.figure = std::max(trial.figure, -kart.position().z);
        trial.curve.push_back({trial.figure, std::max(kart.speed(), 0.0F)});
    }
    return trial;
}

// Path over angle, which has a meaning even for a kart that spins.
Trial turn(const Tuning& tuning, float topSpeed)
{
    TestKart kart(tuning, topSpeed);
    Trial trial;
    float path = 0;
    float angle = 0;
    while (kart.ticks() < 8 * kTickRate) {
        const Vec3 before = kart.body().velocity;
        kart.tick(kFullLock);
        const Vec3 after = kart.body().velocity;
        trial.curve.push_back({kart.position().x, -kart.position().z});
        if (kart.ticks() > 4 * kTickRate) {
            path += length(after) * kTickSeconds;
            angle += distance(normalized(before), normalized(after));
        }
    }
    trial.figure = path / std::max(angle, 1e-3F);
    return trial;
}

Trial drift(const Tuning& tuning, float topSpeed)
{
    constexpr int32_t kMeasuredTicks = 2 * kTickRate;
    TestKart kart(tuning, topSpeed);
    Trial trial;
    while (kart.ticks() < kTickRate + kMeasuredTicks) {
        Input input = kFullLock;
        input.handbrake = kart.ticks() < kTickRate / 2;
        kart.tick(input);
        const float slide = std::abs(kart.body().slide()) / kDegree;
        trial.curve.push_back({kart.seconds(), slide});
        trial.figure += kart.ticks() > kTickRate ? slide / kMeasuredTicks : 0;
    }
    return trial;
}

Trial jump(const Tuning& tuning, float topSpeed)
{
    TestKart kart(tuning, topSpeed, rampArena(), kRunUp);
    Trial trial;
    // A kart too weak for the ramp never gets there, and jumps nothing.
    for (bool flown = false; (!flown || kart.isAirborne()) && kart.ticks() < kLongestTrial;) {
        kart.tick(kFullThrottle);
        trial.figure = std::max(-kart.position().z, 0.0F);
        trial.curve.push_back({-kart.position().z, kart.position().y - kRideHeight});
        flown = flown || (trial.figure > 0 && kart.isAirborne());
    }
    return trial;
}

Trial after(const Trial& run, Manoeuvre manoeuvre, const Tuning& tuning)
{
    switch (manoeuvre) {
    case Manoeuvre::Launch:
        return timeToTop(run);
    case Manoeuvre::Braking:
        return brake(tuning, run.figure);
    case Manoeuvre::Turn:
        return turn(tuning, run.figure);
    case Manoeuvre::Drift:
        return drift(tuning, run.figure);
    case Manoeuvre::Jump:
        return jump(tuning, run.figure);
    case Manoeuvre::TopSpeed:
        break;
    }
    return run;
}

} // namespace

Trial drive(Manoeuvre manoeuvre, const Tuning& tuning)
{
    return after(accelerate(tuning), manoeuvre, tuning);
}

HandlingSheet measureHandling(const Tuning& tuning)
{
    const Trial run = accelerate(tuning);
    HandlingSheet sheet;
    for (const ManoeuvreInfo& info : kManoeuvres) {
        sheet[size_t(info.manoeuvre)] = after(run, info.manoeuvre, tuning);
    }
    return sheet;
}

} // namespace kb
