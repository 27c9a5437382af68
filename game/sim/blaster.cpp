#include "sim/blaster.h"

#include "sim/harm.h"
#include "sim/projectiles.h"
#include "sim/rules.h"

namespace kb {

void fireBlasters(const StepContext& context)
{
    const Tuning& tuning = context.tuning;
    for (Seat seat{}; seat < context.world.endSeat(); ++seat) {
        Kart& kart = context.world.karts[seat];
        if (!kart.onTrack() || !weaponsAreLive(context.world.round)) {
            kart.firePressesUsed = kart.input.firePresses;
        } else if (kart.blasterTicks == 0 &&
                   (takePress(kart.input.firePresses, kart.firePressesUsed) || kart.input.fire)) {
            launch(context, seat, Weapon::Blaster, tuning["blaster.speed"],
                   tuning["blaster.range"]);
            kart.blasterTicks = ticksIn(tuning["blaster.interval"]);
        }
    }
}

void landBullet(const StepContext& context, const Command& hit)
{
    std::vector<Projectile>& projectiles = context.world.projectiles;
    const auto bullet = std::ranges::find_if(projectiles, [&](const Projectile& each) {
        return each.weapon == Weapon::Blaster && each.is(hit.seat, hit.serial);
    });
    if (bullet == projectiles.end() || hit.target == NoSeat) {
        return;
    }
    hurt(context, hit.target, {hit.seat, Weapon::Blaster, hit.serial},
         context.tuning["blaster.damage"],
         normalized(bullet->stride.vector()) * context.tuning["blaster.knockback"]);
    projectiles.erase(bullet);
}

} // namespace kb
