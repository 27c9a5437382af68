// Bots in a sandbox, with bullets judged as the server judges a bot's.
#pragma once

#include "bots/bot.h"
#include "net/view.h"
#include "support/sandbox.h"

namespace kb {

struct BotMatch : Sandbox {
    // Seats after those of the bots keep whatever input a test gives them.
    BotMatch(const std::shared_ptr<const Arena>& shared, const std::vector<Skill>& skills,
             int otherSeats = 0, uint32_t seed = 1)
        : Sandbox(flatArena(), int(skills.size()) + otherSeats)
    {
        arena = shared;
        world = makeWorld(*arena, int(inputs.size()), seed);
        Random random{seed};
        for (const Skill skill : skills) {
            bots.emplace_back(random.next(), skill);
        }
    }

    void start(Mode mode)
    {
        world.round.mode = mode;
        for (Seat seat{}; seat < world.endSeat(); ++seat) {
            commands.push_back({Command::Kind::Join, seat});
        }
    }

    // False if the time ran out first.
    template <class Done>
    bool playUntil(float seconds, Done done)
    {
        for (int32_t left = ticksIn(seconds); left > 0 && !done(); --left) {
            judgeBullets();
            for (size_t seat = 0; seat < bots.size(); ++seat) {
                inputs[seat] = bots[seat].drive({world, Seat(seat), *arena, tuning});
            }
            tick();
        }
        return done();
    }

    bool playUntil(float seconds, Event::Kind kind)
    {
        size_t seen = events.size();
        bool found = false;
        return playUntil(seconds, [&] {
            for (; seen < events.size(); ++seen) {
                found = found || events[seen].kind == kind;
            }
            return found;
        });
    }

    void play(float seconds)
    {
        playUntil(seconds, [] { return false; });
    }

    void judgeBullets()
    {
        for (const Projectile& shot : world.projectiles) {
            for (Seat seat{}; shot.weapon == Weapon::Blaster && seat < world.endSeat(); ++seat) {
                if (kart(seat).onTrack() && world.areFoes(shot.owner, seat) &&
                    bulletMeetsHull(shot, kart(seat).position(), tuning["blaster.radius"],
                                    *arena)) {
                    commands.push_back({Command::Kind::BulletHit, shot.owner, seat, shot.serial});
                }
            }
        }
    }

    std::vector<Bot> bots;
};

} // namespace kb
