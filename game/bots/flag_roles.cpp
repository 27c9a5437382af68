#include "bots/flag_roles.h"

#include "sim/modes/modes.h"

namespace kb {
namespace {

constexpr int kLeastTeamToDefend = 3;
constexpr int kSquad = 6;          // the most that go after one flag; more would only be in the way
constexpr float kGuardRadius = 16; // metres

int alliesNearer(const Situation& now, Vec3 place, Seat except)
{
    int count = 0;
    for (Seat seat{}; seat < now.world.endSeat(); ++seat) {
        const Kart& kart = now.world.karts[seat];
        count +=
            int(seat != now.seat && seat != except && kart.onTrack() && kart.isAllyOf(now.own()) &&
                distance(kart.position(), place) < distance(now.body.position, place));
    }
    return count;
}

Duty runTo(Role role, Team team, Vec3 place, float urgency)
{
    return {role, Goal{Goal::Kind::Flag, team, place}, urgency, {}, 2};
}

// It fights near its base, and is drawn back when it strays.
Duty guard(const Situation& now, Role role, float radius)
{
    const Vec3 base = now.arena.bases[now.own().team];
    Duty duty =
        distance(now.wheels, base) > radius ? runTo(role, now.own().team, base, 1) : Duty{role};
    duty.post = base;
    return duty;
}

Duty recover(const Situation& now, Vec3 flag)
{
    const Seat thief = now.world.round.sides[now.own().team].flagCarrier;
    return thief == NoSeat ? runTo(Role::Recover, now.own().team, flag, 0.1F)
                           : Duty{Role::Recover, Goal{Goal::Kind::Hunt, thief, flag}, 0.2F};
}

} // namespace

Duty dutyOf(const Situation& now)
{
    const Round& round = now.world.round;
    const Team team = now.own().team;
    if (round.mode != Mode::CaptureTheFlag || round.phase != Phase::Fighting || team == NoTeam) {
        return {};
    }
    const Side& ours = round.sides[team];
    const Seat carrier = round.sides[rivalOf(team)].flagCarrier;
    const Vec3 ourFlag = flagPlace(now.world, now.arena, team);
    const Vec3 theirFlag = flagPlace(now.world, now.arena, rivalOf(team));
    const auto teamSize = std::ranges::count(now.world.karts, team, &Kart::team);

    if (carrier == now.seat) {
        if (ours.flagIsHome()) {
            return runTo(Role::Carry, team, ourFlag, 0.1F);
        }
        const bool fallsToIt = teamSize == 1 || (ours.flagCarrier == NoSeat &&
                                                 alliesNearer(now, ourFlag, NoSeat) == 0);
        return fallsToIt ? recover(now, ourFlag) : guard(now, Role::Carry, kGuardRadius);
    }
    const int aheadInRaid = alliesNearer(now, theirFlag, NoSeat);
    const bool leadsTheRaid = carrier == NoSeat && aheadInRaid == 0;
    if (!ours.flagIsHome() && alliesNearer(now, ourFlag, NoSeat) < kSquad &&
        !(leadsTheRaid && distance(now.wheels, theirFlag) < distance(now.wheels, ourFlag))) {
        return recover(now, ourFlag);
    }
    if (carrier != NoSeat) {
        return aheadInRaid < kSquad ? Duty{.role = Role::Escort, .post = theirFlag} : Duty{};
    }
    // A team that is not ahead cannot spare a defender.
    if (teamSize >= kLeastTeamToDefend && !leadsTheRaid &&
        ours.score > round.sides[rivalOf(team)].score && alliesNearer(now, ourFlag, NoSeat) == 0) {
        return guard(now, Role::Defend, 2 * kGuardRadius);
    }
    return aheadInRaid < kSquad ? runTo(Role::Raid, rivalOf(team), theirFlag, 0.3F) : Duty{};
}

} // namespace kb
