#include "net/client/painter.h"

#include "net/view.h"

namespace kb {

Painter::Painter(Seat seat, const Worlds& snapshots, const Predictor& predictor,
                 const ClientSettings& settings)
    : m_seat(seat),
      m_snapshots(snapshots),
      m_predictor(predictor),
      m_settings(settings)
{}

Bracket Painter::around(Moment moment) const
{
    const World* before = m_predictor.worldAt(moment.tick);
    const World* after = m_predictor.worldAt(moment.tick + 1);
    if (before) {
        return {*before, after ? *after : *before, moment};
    }
    if (moment.tick > m_predictor.present().tick) {
        return {m_predictor.present(), m_predictor.present(), moment};
    }
    return bracketIn(m_snapshots, moment);
}

View Painter::view() const
{
    if (m_predictor.isAPeers()) {
        return View::Predict;
    }
    return m_settings.switches.prediction && m_settings.switches.interpolation ? m_settings.view
                                                                               : View::Interpolate;
}

ViewClaim Painter::claimAt(Moment time, double delay) const
{
    const Switches& switches = m_settings.switches;
    const double baseAge = std::max(time - Moment{m_snapshots.back().tick}, 0.0);
    const double steps = (switches.interpolation ? delay : baseAge) * ViewClaim::kStepsPerTick;
    return {view(), int32_t(std::min<double>(steps + 0.5, ViewClaim::kMostSteps)),
            int32_t(std::min<double>(baseAge, kOldestBaseline))};
}

// When snapshots run out the prediction takes over: in the interpolate view briefly, then it holds.
Moment Painter::momentFor(Moment time, double delay) const
{
    const Moment newest{m_snapshots.back().tick};
    if (!m_settings.switches.interpolation) {
        return newest;
    }
    const Moment limit =
        newest + fromMilliseconds(m_settings.local["net.extrapolation_time"]) / kTickTime;
    const Moment wanted = time - delay;
    return view() == View::Interpolate && wanted - limit > 0 ? limit : wanted;
}

void Painter::drawKarts(Moment time, double fullDelay, std::vector<DrawnKart>& karts) const
{
    const Bracket delayed = around(momentFor(time, fullDelay));
    const DrawnKart own = around(time).kart(m_seat);
    karts.resize(delayed.before.karts.size());
    for (Seat seat{}; seat < delayed.before.endSeat(); ++seat) {
        DrawnKart& kart = karts[seat];
        if (seat == m_seat && m_settings.switches.prediction) {
            kart = own;
            continue;
        }
        kart = delayed.kart(seat);
        const double delay =
            viewDelay(view(), fullDelay, own.pose.position,
                      kart.visible() ? std::optional(kart.pose.position) : std::nullopt);
        const Moment moment = momentFor(time, delay);
        if (delay != fullDelay) {
            kart = around(moment).kart(seat);
        }
        kart.delay = time - moment;
    }
}

Painter::Offset Painter::offsetAt(Seat seat, Moment time) const
{
    const Offset& offset = m_offsets[seat];
    const float elapsed = toMilliseconds(kTickTime * (time - offset.since));
    const float left = 1 - shareOf(elapsed, 0, m_settings.local["net.smoothing_time"]);
    return {offset.position * (left * left), offset.heading * (left * left), time};
}

void Painter::draw(Moment time, double delay, Frame& frame) const
{
    frame.time = time;
    drawKarts(time, delay, frame.karts);
    frame.shots.clear();
    frame.shots.reserve(kUsualMostProjectiles * frame.karts.size());
    for (Seat seat{}; seat < Seat(frame.karts.size()); ++seat) {
        DrawnKart& kart = frame.karts[seat];
        const Offset offset = offsetAt(seat, time);
        kart.pose.position += offset.position;
        kart.pose.heading = wrapped(kart.pose.heading + offset.heading);

        // Bullets leave their kart's muzzle as it is drawn. The rest are not rewound, so they can
        // be dodged only if they are drawn in the present.
        const Bracket owners = around(time - kart.delay);
        owners.addShots(seat, Shots::Bullets, frame.shots);
        (view() == View::Interpolate ? owners : around(time))
            .addShots(seat, Shots::Others, frame.shots);
    }
    std::erase_if(frame.shots, [&](const DrawnShot& shot) {
        return shot.owner == m_seat && m_retired[shot.serial];
    });
}

void Painter::beginCorrection(Moment time, double delay)
{
    drawKarts(time, delay, m_before);
}

void Painter::endCorrection(Moment time, double delay)
{
    const Switches& switches = m_settings.switches;
    drawKarts(time, delay, m_after);
    for (Seat seat{}; seat < Seat(m_after.size()); ++seat) {
        const DrawnKart& before = m_before[seat];
        const DrawnKart& after = m_after[seat];
        if (before.pose.position == after.pose.position &&
            before.pose.heading == after.pose.heading) {
            continue;
        }
        Offset offset = offsetAt(seat, time);
        offset.position += before.pose.position - after.pose.position;
        offset.heading = wrapped(offset.heading + before.pose.heading - after.pose.heading);
        const bool smooth = switches.smoothing && (switches.interpolation || seat == m_seat) &&
                            before.visible() && before.state.life == after.state.life &&
                            length(offset.position) <= m_settings.local["net.snap_distance"];
        m_offsets[seat] = smooth ? offset : Offset{};
    }
}

void Painter::retireBullets(const Frame& frame, const Arena& arena, const Tuning& tuning)
{
    const World& world = m_predictor.present();
    // Serial numbers come round again, so marks are wiped well ahead of their next use.
    for (int32_t ahead = kSerialWrap / 2; ahead < kSerialWrap / 2 + 64; ++ahead) {
        m_retired.reset((world.karts[m_seat].shots + ahead) % kSerialWrap);
    }
    for (const Projectile& bullet : world.projectiles) {
        if (bullet.owner != m_seat || bullet.weapon != Weapon::Blaster) {
            continue;
        }
        for (Seat seat{}; seat < world.endSeat(); ++seat) {
            const DrawnKart& kart = frame.karts[seat];
            if (world.areFoes(m_seat, seat) && kart.visible() &&
                bulletMeetsHull(bullet, kart.pose.position, tuning["blaster.radius"], arena)) {
                m_retired.set(bullet.serial);
            }
        }
    }
}

} // namespace kb
