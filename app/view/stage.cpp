#include "app/view/stage.h"

#include "app/hud/assign.h"
#include "app/view/arena_mesh.h"
#include "app/view/props.h"

namespace kb {
namespace {

constexpr double kLongestSkip = 30; // ticks; further is a seek, after which old effects are wrong
constexpr float kBlastShakeRange = 22;

} // namespace

Stage::Stage() : m_rods(rodModel()), m_ghosts(verticesOf(Model::Kart)), m_sprites(spriteModel())
{
    for (size_t model = 0; model < kModelCount; ++model) {
        m_models.emplace_back(verticesOf(Model(model)));
    }
}

QVariantList Stage::models()
{
    QVariantList list;
    for (Batch& batch : m_models) {
        list << QVariant::fromValue(&batch);
    }
    return list;
}

void Stage::setQuality(bool shadowMap, bool antialiased)
{
    if (assignAll(std::tie(m_useShadowMap, m_antialiased), {shadowMap, antialiased})) {
        emit qualityChanged();
    }
}

void Stage::setArena(const std::shared_ptr<const Arena>& arena)
{
    const std::shared_ptr<const Arena> old = std::exchange(m_arena, arena);
    if (old != arena && (!old || old->source != arena->source)) {
        m_sky = arena->sky;
        m_arenaMesh.set(arenaVertices(*arena));
        m_light.bake(*arena);
        m_debris.setArena(*arena);
        clearEffects();
        emit arenaChanged();
    }
}

void Stage::clearEffects()
{
    m_particles.clear();
    m_skidMarks.clear();
    m_debris.clear();
    m_rigs = {};
}

void Stage::react(const Event& event, const Picture& picture)
{
    const auto positionOf = [&](Seat seat) {
        return picture.frame.karts[seat].pose.position - kUp * 0.3F;
    };
    const bool bothSeated = event.seat != NoSeat && event.other != NoSeat;
    const bool felt =
        bothSeated && (event.other == picture.followed || event.seat == picture.followed);
    const Vec3 place = event.position.vector();
    if (event.kind == Event::Kind::Blast) {
        if (event.weapon == Weapon::Shockwave) {
            m_particles.shockwave(place - kUp * 0.7F, picture.tuning["shockwave.radius"],
                                  channelsOf(colourOf(Item::Shockwave)));
        } else {
            m_particles.explosion(place, picture.tuning["rocket.splash"] * 0.7F, kSparkColour);
            if (distance(place, viewpoint().target) < Scenery::kNear) {
                m_debris.scatter(Model::Scrap, 3, place + kUp * 0.3F, {}, {0.3F, 0.3F, 0.35F});
            }
        }
        m_camera.jolt(0.7F *
                      (1 - shareOf(distance(place, viewpoint().target), 0, kBlastShakeRange)));
    } else if (event.kind == Event::Kind::Hit && bothSeated && event.amount > 0) {
        m_rigs[event.other].flash();
        m_particles.sparks(positionOf(event.other), paintOf(event.other, picture), 5);
        m_camera.jolt(event.other == picture.followed ? 0.3F : 0);
    } else if (event.kind == Event::Kind::Bump && bothSeated && event.amount > 2) {
        m_particles.sparks((positionOf(event.seat) + positionOf(event.other)) * 0.5F, kSparkColour,
                           std::min(event.amount, 14));
        m_camera.jolt(felt ? shareOf(float(event.amount), 0, 30) : 0);
    } else if (event.kind == Event::Kind::Pickup && size_t(event.serial) < m_arena->pads.size()) {
        const Pad& pad = m_arena->pads[event.serial];
        m_particles.sparks(pad.ground + kUp, channelsOf(colourOf(pad.item)), 12);
    } else if (event.kind == Event::Kind::FlagCaptured && event.seat != NoSeat) {
        m_particles.confetti(positionOf(event.seat), 70);
    }
}

void Stage::draw(const Picture& picture)
{
    Sprites sprites(m_sprites.copies, viewpoint());
    const Scenery scenery{picture,  viewpoint(), m_models,
                          sprites,  m_particles, m_skidMarks,
                          m_debris, m_light,     m_useShadowMap ? &m_shadows : nullptr,
                          m_spin};
    m_skidMarks.draw(sprites, scenery.seconds());
    drawPads(scenery);
    for (Seat seat{}; seat < Seat(picture.frame.karts.size()); ++seat) {
        m_rigs[seat].draw(seat, scenery);
    }
    drawFlags(scenery);
    drawShots(scenery, m_lastShots);
    m_lastShots = picture.frame.shots;
    m_debris.forEach([&](Model model, const QMatrix4x4& place, Vec3 paint) {
        scenery.put(model, place, paint);
    });
    m_particles.draw(sprites);
    m_overlays.draw(picture, m_ghosts.copies, m_rods.copies);
}

void Stage::show(const Picture& picture, const CameraControls& controls, float seconds)
{
    setArena(picture.arena);
    if (std::abs(picture.frame.time - std::exchange(m_lastTime, picture.frame.time)) >
        kLongestSkip) {
        clearEffects();
    }
    const auto played = float(picture.elapsed.count());
    m_spin = wrapped(m_spin + played * 1.8F);
    m_camera.update(picture, controls, seconds);
    m_particles.focusOn(viewpoint().target);
    m_particles.advance(played);
    m_debris.advance(played, picture.tuning["air.gravity"]);
    for (const Event& event : picture.events) {
        react(event, picture);
    }

    if (m_useShadowMap) {
        m_shadows.begin(viewpoint());
    }
    draw(picture);
    if (m_useShadowMap) {
        m_shadows.end();
    }
    for (Batch& batch : m_models) {
        batch.copies.flush();
    }
    for (Batch* batch : {&m_rods, &m_ghosts, &m_sprites}) {
        batch->copies.flush();
    }
    emit cameraMoved();
}

} // namespace kb
