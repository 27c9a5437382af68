#include "app/view/props.h"

#include "sim/modes/modes.h"
#include "sim/projectiles.h"

namespace kb {
namespace {

constexpr float kTracerLength = 7;
constexpr float kRocketTrailLength = 14;
constexpr float kMuzzleDistance = 1.2F; // shots start inside the kart, and show from here

void drawRing(const Scenery& scenery, Vec3 ground, float radius, Look look)
{
    scenery.sprites.patch(ground + kUp * 0.05F, {radius, 0, 0}, {0, 0, -radius}, look);
}

void drawItem(const Scenery& scenery, Item item, Vec3 at)
{
    constexpr std::array kModels{Model::Crate,   Model::Repair, Model::Rocket,
                                 Model::Missile, Model::Mine,   Model::Coil,
                                 Model::Shield,  Model::Arrows, Model::Crate};
    QMatrix4x4 place = facing(at, forwardOf(scenery.spin));
    if (item == Item::Rockets || item == Item::Missile) {
        place.rotate(55, 1, 0, 0);
        place.scale(1.5F);
    } else if (item == Item::Mystery || item == Item::Mines) {
        place.rotate(18, 1, 0, 1);
    }
    scenery.put(kModels[size_t(item)], place, channelsOf(colourOf(item)));
}

void drawBullet(const Scenery& scenery, const DrawnShot& shot, Vec3 head, float flown)
{
    const Vec3 colour = paintOf(shot.owner, scenery.picture);
    const Vec3 tail = head - shot.direction * std::min(flown, kTracerLength);
    scenery.sprites.streak(tail, head, 0.2F, {colour, 0.9F, 0.15F, 2});
    scenery.sprites.streak(mix(tail, head, 0.45F), head, 0.08F, {{1, 1, 0.9F}, 1, 0.3F, 3});
    scenery.sprites.disc(head, 0.28F, {mix(colour, {1, 1, 1}, 0.6F), 1, 0.2F, 2});
}

void drawRocket(const Scenery& scenery, const DrawnShot& shot, Vec3 head, float flown)
{
    const bool homing = shot.weapon == Weapon::Missile;
    scenery.put(
        homing ? Model::Missile : Model::Rocket,
        facing(head, shot.direction, normalized(cross(cross(shot.direction, kUp), shot.direction))),
        paintOf(shot.owner, scenery.picture));
    // A missile's path bends, so only its smoke marks it.
    scenery.sprites.streak(head - shot.direction * std::min(flown, homing ? 3 : kRocketTrailLength),
                           head, 0.3F, {{1, 1, 1}, 0.6F});
    scenery.sprites.disc(head - shot.direction * 0.8F, 0.55F,
                         {homing ? Vec3{1, 0.35F, 0.9F} : Vec3{1, 0.6F, 0.15F}, 1, 0.4F, 2});
    if (scenery.particles.sometimes(50, scenery.seconds())) {
        scenery.particles.smoke(head - shot.direction, {0.93F, 0.93F, 0.95F}, 0.6F, 0.7F);
    }
}

// One that can hurt the viewer blinks red.
void drawMine(const Scenery& scenery, const DrawnShot& mine)
{
    const Picture& picture = scenery.picture;
    const bool hostile =
        picture.followed == NoSeat || picture.confirmed.areFoes(mine.owner, picture.followed);
    const Vec3 paint = paintOf(mine.owner, picture);
    QMatrix4x4 place = facing(mine.position, {0, 0, -1});
    place.scale(0.4F + 0.6F * shareOf(mine.age, 0, kMineArmingTicks));
    scenery.put(Model::Mine, place, paint);
    const float pulse = std::fmod(mine.age / 45, 1.0F);
    drawRing(scenery, mine.position - kUp * 0.3F, 0.8F + pulse * 1.3F,
             {hostile ? Vec3{1, 0.15F, 0.1F} : paint, (hostile ? 0.9F : 0.4F) * (1 - pulse), 0, 8,
              0.72F});
}

// A bullet that has just ended at a wall strikes a spark there.
void sparkIfEnded(const Scenery& scenery, const DrawnShot& shot)
{
    const Picture& picture = scenery.picture;
    const bool flies = std::ranges::any_of(picture.frame.shots, [&](const DrawnShot& each) {
        return each.owner == shot.owner && each.serial == shot.serial;
    });
    const Vec3 move =
        shot.direction * (picture.tuning["blaster.speed"] * std::min(scenery.seconds(), 0.1F));
    if (const auto wall = flies || shot.weapon != Weapon::Blaster
                              ? std::nullopt
                              : picture.arena->solid.castRay(shot.position, move)) {
        scenery.particles.sparks(shot.position + move * wall->share + wall->normal * 0.2F,
                                 kSparkColour, 3);
    }
}

} // namespace

void drawPads(const Scenery& scenery)
{
    const Picture& picture = scenery.picture;
    for (size_t index = 0; picture.confirmed.round.items != 0 && index < picture.arena->pads.size();
         ++index) {
        const Pad& pad = picture.arena->pads[index];
        const bool full =
            index >= picture.confirmed.pads.size() || picture.confirmed.pads[index].emptyTicks == 0;
        drawRing(scenery, pad.ground, 1.7F,
                 {channelsOf(colourOf(pad.item)), full ? 0.85F : 0.25F, 0, 14, 0.7F});
        const Vec3 at = pad.ground + kUp * (1.3F + 0.15F * sine(2 * scenery.spin));
        if (full && !scenery.castsShadowAt(at)) {
            drawRing(scenery, pad.ground, 0.7F, {kShadowColour, 0.35F, 0, 1.5F});
        }
        if (full) {
            drawItem(scenery, pad.item, at);
        }
    }
}

void drawFlags(const Scenery& scenery)
{
    const Picture& picture = scenery.picture;
    if (picture.confirmed.round.mode != Mode::CaptureTheFlag) {
        return;
    }
    for (const Team team : {FirstTeam, SecondTeam}) {
        const Vec3 paint = channelsOf(kTeams[team].colour);
        const Vec3 ground = picture.flagPlace(team);
        const Seat carrier = picture.confirmed.round.sides[team].flagCarrier;
        drawRing(scenery, picture.arena->bases[team], 3, {{1, 1, 1}, 0.9F, 0, 16, 0.8F});
        const float flutter = 0.25F * sine(5 * scenery.spin);
        QMatrix4x4 place = facing(ground, forwardOf(scenery.spin + flutter));
        if (carrier != NoSeat) {
            place = facing(ground,
                           forwardOf(picture.frame.karts[carrier].pose.heading - 0.9F + flutter));
            place.translate(-0.5F, 0.5F, 0.7F);
            place.scale(0.62F);
        } else {
            scenery.sprites.streak(ground - kUp * 14, ground + kUp * 14, 0.9F,
                                   {paint, 0.35F, 0.5F});
        }
        scenery.put(team == FirstTeam ? Model::Pennant : Model::Banner, place, paint);
    }
}

void drawShots(const Scenery& scenery, const std::vector<DrawnShot>& before)
{
    for (const DrawnShot& shot : scenery.picture.frame.shots) {
        const Vec3 head = shot.position - kUp * (kRideHeight - kMuzzle.y);
        const float flown = shot.travelled - kMuzzleDistance;
        if (shot.weapon == Weapon::Mine) {
            drawMine(scenery, shot);
        } else if (flown > 0) {
            (shot.weapon == Weapon::Blaster ? drawBullet : drawRocket)(scenery, shot, head, flown);
        }
    }
    for (const DrawnShot& shot : before) {
        sparkIfEnded(scenery, shot);
    }
}

} // namespace kb
