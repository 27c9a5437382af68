#include "app/audio/soundscape.h"

#include "app/view/kart_rig.h"

namespace kb {
namespace {

constexpr float kIdlePitch = 0.8F;
constexpr float kPitchPerSpeed = 0.075F; // for each m/s
constexpr float kFreshShotTicks = 8;

float eased(float value, float wanted, Time elapsed, float lag)
{
    return mix(wanted, value, std::exp(-float(elapsed.count()) / lag));
}

DrawnKart kartIn(const Picture& picture, Seat seat)
{
    return size_t(seat) < picture.frame.karts.size() && !picture.showroom
               ? picture.frame.karts[seat]
               : DrawnKart{};
}

std::optional<Vec3> placeOf(const DrawnKart& kart, Seat seat, const Picture& picture)
{
    return seat == picture.followed ? std::nullopt : std::optional(kart.pose.position);
}

} // namespace

// A kart keeps its engine for as long as it is among the nearest, so that none is heard to jump.
void Soundscape::assignEngines(const Picture& picture, Vec3 listener)
{
    std::vector<Seat> nearest;
    for (Seat seat{}; seat < Seat(picture.frame.karts.size()); ++seat) {
        if (picture.frame.karts[seat].visible()) {
            nearest.push_back(seat);
        }
    }
    std::ranges::sort(nearest, {}, [&](Seat seat) {
        return seat == picture.followed
                   ? 0
                   : distance(picture.frame.karts[seat].pose.position, listener);
    });
    nearest.resize(std::min(nearest.size(), m_engines.size()));
    for (Engine& engine : m_engines) {
        if (std::erase(nearest, engine.seat) == 0) {
            engine = {};
        }
    }
    for (const Seat seat : nearest) {
        std::ranges::find(m_engines, NoSeat, &Engine::seat)->seat = seat;
    }
}

void Soundscape::hearEngine(size_t index, const Picture& picture)
{
    Engine& heard = m_engines[index];
    const Seat seat = heard.seat;
    const DrawnKart kart = kartIn(picture, seat);
    const std::optional<Vec3> place = placeOf(kart, seat, picture);
    const bool running = kart.visible() && picture.elapsed > Time{};
    const Ground ground = running ? castWheelRays(bodyOf(kart.pose), *picture.arena) : Ground{};
    const float throttle = std::abs(float(kart.state.input.throttle)) / Input::kFullThrottle;
    // With nothing to push against, the engine races.
    const bool free = ground.touching() == 0 || picture.confirmed.round.phase == Phase::Countdown;
    const float revs =
        length(level(kart.pose.velocity)) * kPitchPerSpeed + throttle * (free ? 0.9F : 0.2F);
    heard.revs = eased(heard.revs, revs, picture.elapsed, 0.12F);
    heard.squeal = running ? eased(heard.squeal, skidOf(kart, ground), picture.elapsed, 0.06F) : 0;
    m_mixer.loop(index * 2,
                 {Sound::Engine, place, running ? 0.13F + 0.09F * throttle : 0,
                  (kIdlePitch + heard.revs) * (place ? 0.94F + 0.01F * float(seat % 13) : 1)});
    m_mixer.loop(index * 2 + 1,
                 {Sound::Squeal, place, 0.2F * heard.squeal, 0.9F + 0.2F * heard.squeal});
}

void Soundscape::hearChanges(Seat seat, const Picture& picture)
{
    const DrawnKart kart = kartIn(picture, seat);
    const std::optional<Vec3> place = placeOf(kart, seat, picture);
    const Kart before = std::exchange(m_karts[seat], kart.state);
    // A replay can move a timer by a few ticks, which is no new beginning.
    constexpr int32_t kRestart = 12;
    const bool sameLife = before.onTrack() && kart.visible() && before.life == kart.state.life;
    if (isWrecked(before, kart.state) && picture.elapsed > Time{}) {
        m_mixer.play({Sound::Blast, place, 0.9F, 0.8F});
    }
    if (sameLife && kart.state.boostTicks > before.boostTicks + kRestart) {
        m_mixer.play({Sound::Boost, place, 0.6F});
    }
    if (sameLife && kart.state.protectionTicks > before.protectionTicks + kRestart) {
        m_mixer.play({Sound::Shield, place, 0.6F});
    }
}

// By what is drawn, so that a shot is heard as it is seen, in a recording too.
void Soundscape::hearShots(const Picture& picture)
{
    for (const DrawnShot& shot : picture.frame.shots) {
        const int32_t behind =
            (m_newestShots[shot.owner] - shot.serial - 1 + kSerialWrap) % kSerialWrap;
        if (shot.age < kFreshShotTicks && behind > 16) {
            m_newestShots[shot.owner] = shot.serial + 1;
            const Sound sound = shot.weapon == Weapon::Blaster ? Sound::Bullet
                                : shot.weapon == Weapon::Mine  ? Sound::Mine
                                                               : Sound::Rocket;
            m_mixer.play(
                {sound,
                 shot.owner == picture.followed ? std::nullopt : std::optional(shot.position),
                 sound == Sound::Bullet ? 0.35F : 0.7F, 0.95F + 0.03F * float(shot.serial % 4)});
        }
    }
    m_sinceWarning += picture.elapsed;
    if (const std::optional<Vec3> missile = picture.nearestMissile()) {
        const float away = distance(*missile, picture.frame.karts[picture.followed].pose.position);
        if (m_sinceWarning.count() > 0.12 + away / 120) {
            m_sinceWarning = {};
            m_mixer.play({Sound::Warning, {}, 0.4F});
        }
    }
}

void Soundscape::hear(const Event& event, const Picture& picture)
{
    const bool mine = event.seat != NoSeat && event.seat == picture.followed;
    if (event.kind == Event::Kind::Blast) {
        m_mixer.play({event.weapon == Weapon::Shockwave ? Sound::Shockwave : Sound::Blast,
                      event.position.vector()});
    } else if (event.kind == Event::Kind::Bump && event.seat != NoSeat) {
        m_mixer.play({Sound::Bump, picture.frame.karts[event.seat].pose.position,
                      shareOf(float(event.amount), 0, 14)});
    } else if (event.kind == Event::Kind::Hit && event.amount > 0 &&
               (mine || event.other == picture.followed)) {
        m_mixer.play({mine ? Sound::HitMarker : Sound::Hurt, {}, 0.5F});
    } else if (event.kind == Event::Kind::Elimination && mine) {
        m_mixer.play({Sound::Knockout, {}, 0.6F});
    } else if (event.kind == Event::Kind::Pickup && mine) {
        m_mixer.play({Sound::Pickup, {}, 0.5F});
    } else if (event.kind == Event::Kind::FlagCaptured || event.kind == Event::Kind::RoundOver) {
        m_mixer.play({Sound::Fanfare, {}, 0.55F, event.kind == Event::Kind::RoundOver ? 1 : 1.5F});
    } else if (event.kind == Event::Kind::FlagTaken || event.kind == Event::Kind::FlagReturned) {
        m_mixer.play({Sound::Flag, {}, 0.5F, event.kind == Event::Kind::FlagTaken ? 1 : 1.33F});
    }
}

void Soundscape::hearRound(const Picture& picture)
{
    const int before = std::exchange(m_count, picture.countdown);
    if (m_count != before && picture.elapsed > Time{} && !picture.showroom) {
        m_mixer.play({m_count > 0 ? Sound::Count : Sound::Go, {}, 0.6F});
    }
}

void Soundscape::follow(const Picture& picture, const Viewpoint& viewpoint, float volume)
{
    if (!m_mixer.isOpen()) {
        return;
    }
    m_mixer.listen(viewpoint.eye, viewpoint.forward(), volume);
    assignEngines(picture, viewpoint.eye);
    for (size_t index = 0; index < m_engines.size(); ++index) {
        hearEngine(index, picture);
    }
    for (Seat seat{}; seat < kMaxSeats; ++seat) {
        hearChanges(seat, picture);
    }
    hearShots(picture);
    for (const Event& event : picture.events) {
        hear(event, picture);
    }
    hearRound(picture);
}

} // namespace kb
