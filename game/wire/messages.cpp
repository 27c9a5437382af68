#include "wire/messages.h"

#include "wire/delta.h"

namespace kb {
namespace {

constexpr size_t kMaxCodeBytes = 32;
constexpr size_t kMaxSecretBytes = 64;
constexpr int32_t kMaxGraceTicks = 3600 * kTickRate;

template <class Stream>
void codeSeat(Stream& stream, Coded<Stream, Seat> seat, int32_t least = NoSeat)
{
    codeRanged(stream, seat, least, kMaxSeats - 1);
}

template <class Stream, class Optional>
void codeOptionalBits(Stream& stream, Optional& optional, int count)
{
    codeOptional(stream, optional, [&](auto& value) { codeBits(stream, value, count); });
}

template <class Stream>
void code(Stream& stream, Coded<Stream, Token> token)
{
    for (auto& word : token) {
        codeBits(stream, word, 32);
    }
}

// Only the room's values, and of those only the ones that are not standard.
template <class Stream>
void code(Stream& stream, Coded<Stream, Tuning> tuning)
{
    for (size_t index = 0; index < kParameters.size(); ++index) {
        const Parameter& parameter = kParameters[index];
        if (!parameter.isLocal() && codeFlag(stream, tuning.values[index] != parameter.standard)) {
            codeFloat(stream, tuning.values[index]);
            stream.require(parameter.allows(tuning.values[index]));
        }
    }
}

template <class Stream>
void code(Stream& stream, Coded<Stream, Inspect> inspect)
{
    codeBits(stream, inspect.ticks, 1);
    codeBits(stream, inspect.players, 1);
}

template <class Stream>
void code(Stream& stream, Coded<Stream, Hello> hello)
{
    codeBits(stream, hello.version, 16);
    if (hello.version != kProtocolVersion) {
        return;
    }
    codeOctets(stream, hello.name, kMaxNameBytes);
    codeOptional(stream, hello.token, [&](auto& token) { code(stream, token); });
    codeOptional(stream, hello.setup, [&](auto& setup) {
        codeRanged(stream, setup.karts, 1, kMaxKarts);
        codeRanged(stream, setup.fillTo, 0, setup.karts);
        codeOctets(stream, setup.arena, kMaxArenaBytes);
        code(stream, setup.tuning);
        codeEnum(stream, setup.mode, Mode::CaptureTheFlag);
        codeBits(stream, setup.items, 1);
        codeEnum(stream, setup.skill, Skill::Hard);
        codeBits(stream, setup.warmUp, 1);
        codeBits(stream, setup.spectators, 1);
        codeEnum(stream, setup.netcode, Netcode::Lockstep);
    });
    code(stream, hello.inspect);
    codeRanged(stream, hello.colour, -1, kColourCount - 1);
    codeOctets(stream, hello.password, kMaxNameBytes);
    codeBits(stream, hello.watch, 1);
    codeBits(stream, hello.wantsLane, 1);
    codeOptionalBits(stream, hello.epoch, 8);
}

template <class Stream>
void code(Stream& stream, Coded<Stream, Request> request)
{
    codeEnum(stream, request.kind, Request::Kind::SetFill);
    codeBits(stream, request.value, request.kind == Request::Kind::Kick ? 32 : 8);
}

template <class Stream>
void code(Stream& stream, Coded<Stream, MapChangeRequest> request)
{
    codeOptional(stream, request.mode,
                 [&](auto& mode) { codeEnum(stream, mode, Mode::CaptureTheFlag); });
    codeOptional(stream, request.arenaIndex,
                 [&](auto& index) { codeRanged(stream, index, 0, kMaxArenasOnOffer - 1); });
}

template <class Stream>
void code(Stream& stream, Coded<Stream, Say> say)
{
    codeOctets(stream, say.text, kMaxTextBytes);
}

template <class Stream>
void code(Stream& stream, Coded<Stream, EditedArena> arena)
{
    codeOctets(stream, arena.text, kMaxArenaBytes);
}

template <class Stream>
void code(Stream& stream, Coded<Stream, Chat> chat)
{
    codeSeat(stream, chat.seat);
    codeOctets(stream, chat.text, kMaxTextBytes);
}

template <class Stream>
void codeFeedBytes(Stream& stream, Coded<Stream, Bytes> feed)
{
    if (codeFlag(stream, !feed.empty())) {
        codeOctets(stream, feed, kMaxMessageBytes);
    } else if constexpr (Stream::kReads) {
        feed.clear();
    }
}

template <class Stream>
void code(Stream& stream, Coded<Stream, Controls> controls)
{
    codeBits(stream, controls.first.low, 16);
    auto ahead = int16_t(controls.first.low - controls.acknowledged.low);
    codeNear(stream, ahead, 0, 5);
    assignIfReading<Stream>(controls.acknowledged.low, controls.first.low - ahead);
    codeBits(stream, controls.needsFullState, 1);
    codeBits(stream, controls.takesSteps, 1);

    TickInput before{.claim = {View::Blend, ahead * ViewClaim::kStepsPerTick, ahead - 1}};
    codeList(stream, controls.ticks, kMaxInputsInMessage, [&](auto& tick) {
        codeDelta(stream, tick.input, before.input);
        codeEnum(stream, tick.claim.view, View::Blend);
        codeNear(stream, tick.claim.delaySteps, before.claim.delaySteps,
                 &tick == controls.ticks.data() ? 7 : 0);
        codeNear(stream, tick.claim.baseAge, before.claim.baseAge + 1, 0);
        stream.require(tick.claim.delaySteps >= 0 &&
                       tick.claim.delaySteps <= ViewClaim::kMostSteps && tick.claim.baseAge >= 0 &&
                       tick.claim.baseAge <= kOldestBaseline);
        before = tick;
        before.claim.baseAge = std::clamp(before.claim.baseAge, 0, kOldestBaseline);
    });
    stream.require(!controls.ticks.empty());
    codeFeedBytes(stream, controls.feed);
    codeNear(stream, controls.repeated, 0, 0);
    stream.require(controls.repeated >= 0 && controls.repeated < std::ssize(controls.ticks));
    codeOptionalBits(stream, controls.serial, 16);
    codeBits(stream, controls.epoch, 8);
}

template <class Stream>
void code(Stream& stream, Coded<Stream, PeerInputs> inputs)
{
    codeBits(stream, inputs.first.low, 16);
    codeBits(stream, inputs.acknowledged.low, 16);
    Input before;
    codeList(stream, inputs.inputs, kMaxRelayedTicks, [&](auto& input) {
        codeDelta(stream, input, before);
        before = input;
    });
    codeFeedBytes(stream, inputs.feed);
    codeOptionalBits(stream, inputs.serial, 16);
    codeBits(stream, inputs.epoch, 8);
}

template <class Stream>
void code(Stream& stream, Coded<Stream, Probe> probe)
{
    codeRanged(stream, probe.padding, 0, Probe::kMostPadding);
    for (int32_t index = 0; index < probe.padding; ++index) {
        uint8_t zero = 0;
        codeBits(stream, zero, 8);
    }
}

template <class Stream>
void code(Stream& stream, Coded<Stream, Checksum> checksum)
{
    codeSeat(stream, checksum.seat, 0);
    codeBits(stream, checksum.tick.count, 32);
    auto low = uint32_t(checksum.hash);
    auto high = uint32_t(checksum.hash >> 32U);
    codeBits(stream, low, 32);
    codeBits(stream, high, 32);
    assignIfReading<Stream>(checksum.hash, uint64_t{high} << 32U | low);
    codeBits(stream, checksum.isBetweenRounds, 1);
    codeBits(stream, checksum.epoch, 8);
}

template <class Stream>
void code(Stream& stream, Coded<Stream, Evidence> evidence)
{
    codeSeat(stream, evidence.seat, 0);
    codeList(stream, evidence.states, kMaxRelayedTicks,
             [&](auto& state) { codeOctets(stream, state, kMaxMessageBytes); });
    codeBits(stream, evidence.epoch, 8);
}

template <class Stream>
void code(Stream& stream, Coded<Stream, LaneOffer> offer)
{
    codeOctets(stream, offer.host, kMaxNameBytes);
    codeBits(stream, offer.port, 16);
    codeOctets(stream, offer.identity, kMaxSecretBytes);
    codeOctets(stream, offer.key, kMaxSecretBytes);
}

template <class Stream>
void code(Stream& stream, Coded<Stream, Retune> retune)
{
    code(stream, retune.tuning);
}

template <class Stream>
void code(Stream& /*stream*/, Coded<Stream, Leave> /*leave*/)
{}

template <class Stream>
void code(Stream& stream, Coded<Stream, Sample> sample)
{
    codeBits(stream, sample.tick.count, 32);
    codeSeat(stream, sample.seat);
    for (auto& steps : sample.steps) {
        if (codeFlag(stream, steps != Sample::kMissing)) {
            codeNear(stream, steps, 0, 5);
        }
    }
}

template <class Stream>
void code(Stream& stream, Coded<Stream, Correction> correction)
{
    codeBits(stream, correction.tick.count, 32);
    codeNear(stream, correction.noticed.count, int32_t(correction.tick.count), 2);
    codeSeat(stream, correction.seat, 0);
    codeEnum(stream, correction.cause, Cause::Respawn);
    codeSeat(stream, correction.other);
    codeEnum(stream, correction.weapon, Weapon::Fall);
    codeNear(stream, correction.distance, 0, 8);
    codeOctets(stream, correction.field, kMaxNameBytes);
    codeDelta(stream, correction.predicted, Kart{});
    codeDelta(stream, correction.actual, correction.predicted);
}

template <class Stream>
void code(Stream& stream, Coded<Stream, Measurements> measurements)
{
    codeList(stream, measurements.samples, kMaxMeasurements,
             [&](auto& each) { code(stream, each); });
    codeList(stream, measurements.corrections, kMaxMeasurements,
             [&](auto& each) { code(stream, each); });
}

template <class Stream>
void code(Stream& stream, Coded<Stream, Farewell> farewell)
{
    codeBits(stream, farewell.reason, 8);
    codeOctets(stream, farewell.text, kMaxTextBytes);
}

template <class Stream>
void code(Stream& stream, Coded<Stream, TuningChange> change)
{
    codeBits(stream, change.number, 32);
    codeBits(stream, change.from.count, 32);
    code(stream, change.tuning);
}

template <class Stream>
void code(Stream& stream, Coded<Stream, Welcome> welcome)
{
    codeOctets(stream, welcome.roomCode, kMaxCodeBytes);
    stream.require(isRoomCode(welcome.roomCode));
    codeSeat(stream, welcome.seat, 0);
    code(stream, welcome.token);
    codeRanged(stream, welcome.graceTicks, 0, kMaxGraceTicks);
    codeOctets(stream, welcome.arena, kMaxArenaBytes);
    code(stream, welcome.tuning);
    codeEnum(stream, welcome.netcode, Netcode::Lockstep);
    codeBits(stream, welcome.epoch, 8);
}

template <class Stream>
void code(Stream& stream, Coded<Stream, Roster> roster)
{
    codeList(stream, roster.seats, kMaxSeats, [&](auto& entry) {
        codeEnum(stream, entry.driver, Roster::Driver::Dropped);
        codeOctets(stream, entry.name, kMaxNameBytes);
        codeRanged(stream, entry.colour, -1, kColourCount - 1);
        codeBits(stream, entry.watching, 1);
        codeBits(stream, entry.ready, 1);
        codeRanged(stream, entry.vote, -1, kMaxArenasOnOffer - 1);
        codeRanged(stream, entry.queueRank, 0, kMaxSeats);
    });
    codeSeat(stream, roster.host);
    codeBits(stream, roster.inspectable, 1);
    codeBits(stream, roster.watched, 1);
    codeBits(stream, roster.locked, 1);
    codeRanged(stream, roster.karts, 1, kMaxKarts);
    codeRanged(stream, roster.fillTo, 0, kMaxKarts);
    codeEnum(stream, roster.skill, Skill::Hard);
    codeList(stream, roster.arenas, kMaxArenasOnOffer,
             [&](auto& name) { codeOctets(stream, name, kMaxNameBytes); });
    codeRanged(stream, roster.arena, 0, kMaxArenasOnOffer - 1);
    codeEnum(stream, roster.netcode, Netcode::Lockstep);
    codeOptional(stream, roster.warmUpDeadline,
                 [&](auto& tick) { codeBits(stream, tick.count, 32); });
    codeList(stream, roster.bans, kMaxBans, [&](auto& ban) {
        codeBits(stream, ban.id, 8);
        codeOctets(stream, ban.name, kMaxNameBytes);
    });
}

template <class Stream>
void code(Stream& stream, Coded<Stream, Snapshot> snapshot)
{
    const Receipt* before = nullptr;
    codeList(stream, snapshot.receipts, kMaxReceipts, [&](auto& receipt) {
        if (before) {
            codeNear(stream, receipt.first.low, before->first.low + 2, 0);
        } else {
            codeBits(stream, receipt.first.low, 16);
        }
        codeNear(stream, receipt.earlyMs, before ? before->earlyMs : 30, 5);
        before = &receipt;
    });
    codeOptionalBits(stream, snapshot.missedInputs, 16);
    codeOptionalBits(stream, snapshot.tuningNumber, 8);
    codeBits(stream, snapshot.isSteps, 1);
    if constexpr (Stream::kReads) {
        snapshot.receipts.reserve(kMaxReceipts);
        snapshot.state.reserve(kUsualMostBytes);
    }
    codeOctets(stream, snapshot.state, kMaxMessageBytes);
    codeFeedBytes(stream, snapshot.feed);
    codeOptionalBits(stream, snapshot.epoch, 8);
}

template <class Stream>
void codeTicks(Stream& stream, Coded<Stream, std::vector<AppliedTick>> ticks, size_t most)
{
    const AppliedTick* before = nullptr;
    codeList(stream, ticks, most, [&](auto& each) {
        if (before) {
            stream.require(Stream::kReads || each.tick == before->tick + 1);
            assignIfReading<Stream>(each.tick, before->tick + 1);
        } else {
            codeBits(stream, each.tick.count, 32);
        }
        codeSize(stream, each.inputs, kMaxSeats, 3);
        for (size_t seat = 0; seat < each.inputs.size(); ++seat) {
            const bool known = before && seat < before->inputs.size();
            codeDelta(stream, each.inputs[seat], known ? before->inputs[seat] : Input{});
        }
        codeList(stream, each.commands, kMaxCommandsInTick, [&](auto& command) {
            codeDelta(stream, command, Command{});
            stream.require(command.seat != NoSeat); // which "as expected" would give
        });
        before = &each;
    });
}

template <class Stream>
void code(Stream& stream, Coded<Stream, Feed> feed)
{
    code(stream, feed.measurements);
    codeTicks(stream, feed.ticks, kMaxAppliedTicks);
}

template <class Stream>
void code(Stream& stream, Coded<Stream, Relayed> relayed)
{
    codeTicks(stream, relayed.ticks, kMaxRelayedTicks);
    codeBits(stream, relayed.heard.low, 16);
    codeNear(stream, relayed.advantage, 0, 4);
    codeBits(stream, relayed.tuningNumber, 8);
    codeFeedBytes(stream, relayed.feed);
    codeBits(stream, relayed.epoch, 8);
}

// The first byte says which message it is.
template <class Message>
void encodeAny(const Message& message, Bytes& out)
{
    out.reserve(kUsualMostBytes);
    BitWriter writer(out);
    writer.bits(uint32_t(message.index()), 8);
    std::visit([&](const auto& content) { code(writer, content); }, message);
}

// These come many times a second, so their memory is used again. Their coding sets every field.
template <class Content>
constexpr bool kIsFrequent = Is<Content, Controls> || Is<Content, Snapshot>;

template <class Message, size_t Index = 0>
bool decodeInto(ByteView bytes, Message& message)
{
    if constexpr (Index == std::variant_size_v<Message>) {
        return false;
    } else {
        if (bytes.empty() || bytes.front() != Index) {
            return decodeInto<Message, Index + 1>(bytes, message);
        }
        using Content = std::variant_alternative_t<Index, Message>;
        if (!kIsFrequent<Content> || message.index() != Index) {
            message = Content{};
        }
        auto& content = std::get<Content>(message);
        BitReader reader(bytes.subspan(1));
        code(reader, content);
        if constexpr (Is<Content, Hello>) {
            return content.version == kProtocolVersion ? reader.finished() : !reader.failed();
        }
        return reader.finished();
    }
}

} // namespace

void encode(const Feed& feed, Bytes& out)
{
    BitWriter writer(out);
    if (!feed.ticks.empty() || !feed.measurements.empty()) {
        code(writer, feed);
    }
}

std::optional<Feed> decodeFeed(ByteView bytes)
{
    BitReader reader(bytes);
    Feed feed;
    if (!bytes.empty()) {
        code(reader, feed);
    }
    return reader.finished() ? std::optional(std::move(feed)) : std::nullopt;
}

void encode(const ClientMessage& message, Bytes& out)
{
    encodeAny(message, out);
}

void encode(const ServerMessage& message, Bytes& out)
{
    encodeAny(message, out);
}

template <class Message>
Message* Decoder<Message>::decode(ByteView bytes)
{
    Message& message = m_byKind[bytes.empty() ? 0 : bytes.front() % m_byKind.size()];
    return decodeInto(bytes, message) ? &message : nullptr;
}

template class Decoder<ClientMessage>;
template class Decoder<ServerMessage>;

bool isRoomCode(std::string_view text)
{
    return text.size() <= kMaxCodeBytes && std::ranges::all_of(text, [](char letter) {
               return (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9');
           });
}

bool fitsLane(const ClientMessage& message)
{
    return std::holds_alternative<Controls>(message) ||
           std::holds_alternative<PeerInputs>(message) || std::holds_alternative<Probe>(message);
}

bool fitsLane(const ServerMessage& message)
{
    return std::holds_alternative<Snapshot>(message) || std::holds_alternative<Relayed>(message) ||
           std::holds_alternative<Probe>(message);
}

} // namespace kb
