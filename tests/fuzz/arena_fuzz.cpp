// An arena file is read, mapped for bots, and fought in.

#include "bots/bot.h"
#include "shell/files.h"
#include "sim/step.h"
#include "target.h"
#include "tuning/input_error.h"
#include "wire/state.h"
#include "yard.h"

#include <set>

namespace kb {
namespace {

constexpr int kKarts = 2;
constexpr int kTicks = 2 * kTickRate;

void fightIn(const Arena& arena, Mode mode)
{
    Tuning tuning;
    tuning["rules.join_time"] = 0.5F;
    tuning["rules.protection_time"] = 0;
    World world = makeWorld(arena, kKarts, 1);
    world.round.mode = mode;
    std::vector<Bot> bots;
    std::vector<Command> commands;
    for (Seat seat{}; seat < kKarts; ++seat) {
        bots.emplace_back(seat + 1, Skill::Hard);
        commands.push_back({Command::Kind::Join, seat});
    }
    std::vector<Input> inputs(kKarts);
    Events events;
    for (int tick = 0; tick < kTicks; ++tick) {
        for (Seat seat{}; seat < kKarts; ++seat) {
            inputs[seat] = bots[seat].drive({world, seat, arena, tuning});
        }
        step(world, inputs, std::exchange(commands, {}), arena, tuning, events);
    }
    Bytes bytes;
    State state;
    encodeState(world, events, nullptr, bytes);
    const Decoded decoded = decodeState(bytes, [](ShortTick) { return nullptr; }, state);
    expect(decoded == Decoded::Fine && state.world == world, "any arena's world can be sent");
}

// The names in a table's text, without its values and comments.
std::string keysOf(const QString& table)
{
    QString keys;
    for (const QString& line : table.split('\n')) {
        keys += line.startsWith('#') ? "" : line.section(' ', 0, 0);
    }
    return keys.toStdString();
}

} // namespace

bool tryInput(ByteView input)
{
    std::shared_ptr<const Arena> arena;
    try {
        arena = readArena(textOf(input), "arena");
    } catch (const InputError&) {
        return false;
    }
    fightIn(*arena, Mode(input.size() % (size_t(Mode::CaptureTheFlag) + 1)));
    return true;
}

// Whole arenas are slow to map, so the yard gets each kind of shape that the game's own have.
std::vector<Bytes> seedInputs()
{
    std::vector<Bytes> seeds{bytesOf(kYard), bytesOf(loadArena("rooftops")->source)};
    std::set<std::string> seen;
    for (const QString& name : builtInArenas()) {
        const QString text = QString::fromStdString(loadArena(name)->source);
        for (const QString& table : text.split("\n[").sliced(1)) {
            const bool needsGround = table.startsWith("[spawn") || table.startsWith("[pickup") ||
                                     table.startsWith("[base");
            if (!needsGround && seen.insert(keysOf(table)).second) {
                seeds.push_back(bytesOf(kYard + ("[" + table + "\n").toStdString()));
            }
        }
    }
    return seeds;
}

} // namespace kb
