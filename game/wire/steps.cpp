#include "wire/steps.h"

#include "sim/compare.h"
#include "wire/delta.h"
#include "wire/sketch.h"

namespace kb {
namespace {

constexpr int kChecksumBits = 24;
constexpr size_t kUsualMostCommands = 3; // in a tick

struct Header {
    ShortTick baseline;
    uint32_t ticks = 0;
    uint32_t checksum = 0;
};

template <class Stream>
void codeHeader(Stream& stream, Coded<Stream, Header> header)
{
    codeBits(stream, header.baseline.low, 16);
    stream.count(header.ticks, 2);
    stream.require(header.ticks <= kMostSteps);
    codeBits(stream, header.checksum, kChecksumBits);
}

template <class Stream>
void codeCommand(Stream& stream, Coded<Stream, Command> command)
{
    codeEnum(stream, command.kind, Command::Kind::SetItems);
    codeRanged(stream, command.seat, 0, kMaxSeats - 1);
    codeRanged(stream, command.target, NoSeat, kMaxSeats - 1);
    codeRanged(stream, command.serial, 0, kSerialWrap - 1);
}

template <class Stream>
void codeTicks(Stream& stream, Coded<Stream, Steps> steps, Tick baseline, StateBits& bits)
{
    BitMeter meter(stream);
    bits.header = meter.spent();
    for (Tick tick = baseline + 1; tick <= steps.last; ++tick) {
        const std::vector<Input>& before = steps.at(tick - 1).inputs;
        auto& applied = steps.at(tick);
        if constexpr (Stream::kReads) {
            applied.tick = tick;
            applied.inputs.resize(before.size());
            applied.commands.reserve(kUsualMostCommands);
        }
        for (size_t seat = 0; seat < before.size(); ++seat) {
            codeDelta(stream, applied.inputs[seat], before[seat]);
            bits.karts[seat] += meter.spent();
        }
        codeList(stream, applied.commands, kMaxCommandsInTick,
                 [&](auto& command) { codeCommand(stream, command); });
        bits.events += meter.spent();
    }
}

} // namespace

uint32_t checksumOf(const World& world)
{
    const uint64_t hash = hashWorld(world);
    return uint32_t(hash ^ hash >> 32U) % (1U << kChecksumBits);
}

void Steps::holdInputsOf(const World& world)
{
    AppliedTick& applied = at(world.tick);
    applied.tick = world.tick;
    applied.inputs.resize(world.karts.size());
    applied.commands.reserve(kUsualMostCommands);
    std::ranges::transform(world.karts, applied.inputs.begin(), &Kart::input);
}

bool Steps::leadTo(const World& world) const
{
    const auto allInRange = [](const auto& list) {
        return std::ranges::all_of(list, [](const auto& each) { return isInRange(each); });
    };
    return checksumOf(world) == checksum && isInRange(world.round) && allInRange(world.karts) &&
           allInRange(world.projectiles);
}

void encodeSteps(const Steps& steps, Tick baseline, Bytes& out)
{
    BitWriter writer(out);
    codeHeader(writer, {ShortTick(baseline), uint32_t(steps.last - baseline), steps.checksum});
    StateBits unused;
    codeTicks(writer, steps, baseline, unused);
}

Decoded decodeSteps(ByteView bytes, const BaselineFinder& findBaseline, Steps& steps,
                    StateBits& bits)
{
    BitReader reader(bytes);
    Header header;
    codeHeader(reader, header);
    if (reader.failed()) {
        return Decoded::Malformed;
    }
    const World* baseline = findBaseline(header.baseline);
    if (!baseline) {
        return Decoded::NoBaseline;
    }
    steps.holdInputsOf(*baseline);
    steps.last = baseline->tick + int32_t(header.ticks);
    steps.checksum = header.checksum;
    codeTicks(reader, steps, baseline->tick, bits = {});
    return reader.finished() && !isCrowd(*baseline) ? Decoded::Fine : Decoded::Malformed;
}

} // namespace kb
