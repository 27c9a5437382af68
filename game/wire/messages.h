// Everything that a client and a server say to each other.
#pragma once

#include "sim/skill.h"
#include "sim/tuning_timeline.h"
#include "wire/diagnostics.h"
#include "wire/state.h"

#include <variant>

namespace kb {

inline constexpr uint16_t kProtocolVersion = 5;

inline constexpr size_t kMaxMessageBytes = kMaxArenaBytes + 4096;
inline constexpr size_t kUsualMostBytes = 128; // of a message; buffers begin with room for it
inline constexpr size_t kMaxNameBytes = 256;
inline constexpr size_t kMaxTextBytes = 1024;
inline constexpr size_t kMaxArenasOnOffer = 16;
inline constexpr size_t kMaxBans = 64;
inline constexpr int32_t kColourCount = 12;
inline constexpr size_t kMaxInputsInMessage = 16;
inline constexpr size_t kMaxReceipts = 32;
inline constexpr size_t kMaxMeasurements = 256;
inline constexpr size_t kMaxAppliedTicks = 512;

inline constexpr size_t kMaxRelayedTicks = 64;
inline constexpr int kMaxPeers = 4;

enum class Delivery : uint8_t {
    Reliable, // on the WebSocket, in order
    Datagram, // on the UDP lane: it may be lost, overtaken or repeated
};

// With the heads of DTLS, UDP and IPv6, a packet is then under 1,200 bytes.
inline constexpr size_t kMaxDatagramMessageBytes = 1120;

// Who steps the world: the server, or each of a few peers.
enum class Netcode : uint8_t { Server, Rollback, Lockstep };
inline constexpr std::array<std::string_view, 3> kNetcodeNames{"server", "rollback", "lockstep"};

// The secret that gets a player back to a seat.
using Token = std::array<uint32_t, 4>;

// Counts, and wraps at 256, each time that a room starts from a world which no `step` leads to. A
// message that refers to ticks carries it, so that one from another epoch can be discarded.
using MatchEpoch = uint8_t;

// When other karts are drawn. See net/view.h.
enum class View : uint8_t { Interpolate, Predict, Blend };

// What a client says about how it draws, so that the server can see what it saw.
struct ViewClaim {
    static constexpr int32_t kStepsPerTick = 16;
    static constexpr int32_t kMostSteps = 2047;

    View view = View::Predict;
    int32_t delaySteps = 0; // from the viewer's tick back to its interpolation time
    int32_t baseAge = 0;    // ticks from the snapshot that its guesses start from

    double delay() const { return double(delaySteps) / kStepsPerTick; }
    bool operator==(const ViewClaim&) const = default;
};

// ---- From a client

struct RoomSetup {
    int karts = 6;
    int fillTo = 6;    // bots make up this many karts
    std::string arena; // the file's text, or empty for the server's own
    Tuning tuning;
    Mode mode = Mode::FreeForAll;
    bool items = true;
    Skill skill = Skill::Normal;
    bool warmUp = false;     // waits for its players to be ready, rather than fighting at once
    bool spectators = false; // has a few seats more than karts
    Netcode netcode = Netcode::Server;

    bool operator==(const RoomSetup&) const = default;
};

struct Inspect {
    bool ticks = false;   // the inputs and commands of past ticks, for the desync check
    bool players = false; // everyone's measurements
    bool operator==(const Inspect&) const = default;
};

// The version comes first, and nothing else is read of another version's.
struct Hello {
    uint16_t version = kProtocolVersion;
    std::string name;
    std::optional<Token> token;
    std::optional<RoomSetup> setup; // for a new room
    Inspect inspect;
    int32_t colour = -1;  // wanted, or -1 for any
    std::string password; // to join with, or for a new room to ask for
    bool watch = false;
    bool wantsLane = false;
    std::optional<MatchEpoch> epoch; // of the last Welcome that this process received

    bool operator==(const Hello&) const = default;
};

struct TickInput {
    Input input;
    ViewClaim claim;
    bool operator==(const TickInput&) const = default;
};

struct Controls {
    ShortTick first;
    std::vector<TickInput> ticks;
    ShortTick acknowledged; // the newest snapshot received
    bool needsFullState = false;
    Bytes feed;                     // a Feed of its own measurements, or nothing
    int32_t repeated = 0;           // of the ticks, the first so many have been sent before
    std::optional<uint16_t> serial; // once there are two ways for it to come
    bool takesSteps = false;        // it would rather step than be told the state
    MatchEpoch epoch = 0;
    bool operator==(const Controls&) const = default;
};

// In place of Controls, among peers.
struct PeerInputs {
    ShortTick first;
    std::vector<Input> inputs;
    ShortTick acknowledged; // it has every relayed tick up to this
    Bytes feed;
    std::optional<uint16_t> serial;
    MatchEpoch epoch = 0;
    bool operator==(const PeerInputs&) const = default;
};

// The server sends one back the way that it came. As a datagram it is as large as any can be.
struct Probe {
    static constexpr int32_t kMostPadding = kMaxDatagramMessageBytes - 3;

    int32_t padding = 0; // bytes
    bool operator==(const Probe&) const = default;
};

// These two go from a peer to the others. The relay fills in the seat.
struct Checksum {
    Seat seat{};
    Tick tick;
    uint64_t hash = 0;
    bool isBetweenRounds = false; // for a server that waits to shut down
    MatchEpoch epoch = 0;
    bool operator==(const Checksum&) const = default;
};

struct Evidence {
    Seat seat{};
    std::vector<Bytes> states; // the first is whole, and each is the next one's baseline
    MatchEpoch epoch = 0;
    bool operator==(const Evidence&) const = default;
};

struct Retune {
    Tuning tuning;
    bool operator==(const Retune&) const = default;
};

struct Leave {
    bool operator==(const Leave&) const = default;
};

struct Request {
    enum class Kind : uint8_t {
        Ready, // 1 or 0
        Vote,  // for one of the roster's arenas, which also means ready
        Watch, // 1 gives up the kart, 0 takes one or queues for one
        SwitchTeam,
        Follow, // a seat, which a watcher in a crowd is then told most about
        // The rest are the host's.
        Start,
        Kick,  // the player's key; see player_key.h
        Unban, // the id of one of the roster's bans
        SetItems,
        SetSkill,
        SetFill,
    };

    Kind kind = Kind::Ready;
    int32_t value = 0;

    bool operator==(const Request&) const = default;
};

struct Say {
    std::string text;

    bool operator==(const Say&) const = default;
};

// From the host. The round goes on in it, with the karts where they are.
struct EditedArena {
    std::string text;

    bool operator==(const EditedArena&) const = default;
};

// From the host: restarts the round once, with both changes.
struct MapChangeRequest {
    std::optional<Mode> mode;
    std::optional<int32_t> arenaIndex; // in the roster's arenas

    bool operator==(const MapChangeRequest&) const = default;
};

using ClientMessage =
    std::variant<Hello, Controls, Retune, Inspect, Leave, Request, Say, EditedArena, Probe,
                 PeerInputs, Checksum, Evidence, MapChangeRequest>;

// ---- From a server

// The last message on a connection. Its form is the same in every version.
struct Farewell {
    enum class Reason : uint8_t {
        Refused,
        MatchEnded,
        NeedsPassword,
        Elsewhere, // the text is the code of a room on another server, for quick play
    };

    Reason reason = Reason::Refused;
    std::string text;
    bool operator==(const Farewell&) const = default;
};

// Also sent when the room moves to another arena or mode. A whole snapshot follows.
struct Welcome {
    std::string roomCode;
    Seat seat{};
    Token token{};
    int32_t graceTicks = 0;
    std::string arena;
    TuningChange tuning;
    Netcode netcode = Netcode::Server; // from that snapshot on
    MatchEpoch epoch = 0;
    bool operator==(const Welcome&) const = default;
};

struct Roster {
    enum class Driver : uint8_t { Nobody, Bot, Person, Dropped };
    struct Entry {
        Driver driver = Driver::Nobody;
        std::string name;
        int32_t colour = -1; // of its kart
        bool watching = false;
        bool ready = false;
        int32_t vote = -1;
        int32_t queueRank = 0; // from 1, for a spectator who is queued for a kart

        bool hasKart() const { return driver != Driver::Nobody && !watching; }
        bool operator==(const Entry&) const = default;
    };

    // A kicked player's network address, which the host can admit again.
    struct Ban {
        uint8_t id = 0;
        std::string name;

        bool operator==(const Ban&) const = default;
    };

    std::vector<Entry> seats;
    Seat host = NoSeat; // who may tune; nobody in a public room
    bool inspectable = false;
    bool watched = false; // someone wants everyone's measurements
    bool locked = false;  // with a password
    int32_t karts = 1;    // at most
    int32_t fillTo = 0;
    Skill skill = Skill::Normal;
    std::vector<std::string> arenas; // the names of those to choose from
    int32_t arena = 0;
    Netcode netcode = Netcode::Server;  // once the warm-up is over
    std::optional<Tick> warmUpDeadline; // when the round starts even if some are not ready
    std::vector<Ban> bans;
    bool operator==(const Roster&) const = default;
};

// How early one Controls message arrived, measured at its first tick.
struct Receipt {
    ShortTick first;
    int32_t earlyMs = 0;
    bool operator==(const Receipt&) const = default;
};

struct Snapshot {
    std::vector<Receipt> receipts;
    std::optional<uint16_t> missedInputs; // since the welcome; none if the same as at the baseline
    Bytes state;                          // see state.h, or steps.h
    Bytes feed;                           // a Feed, or nothing
    std::optional<uint8_t> tuningNumber;  // of the change in force, if this may have overtaken it
    bool isSteps = false;
    std::optional<MatchEpoch> epoch; // if this may have overtaken its Welcome, or been overtaken
    bool operator==(const Snapshot&) const = default;
};

// In place of a Snapshot, among peers.
struct Relayed {
    static constexpr int32_t kStepsPerTick = 4;

    std::vector<AppliedTick> ticks; // consecutive
    ShortTick heard;                // the relay has this peer's inputs up to this
    int32_t advantage = 0;          // steps by which they are ahead of the others' mean
    uint8_t tuningNumber = 0;       // of the change in force on the last of the ticks
    Bytes feed;
    MatchEpoch epoch = 0;
    bool operator==(const Relayed&) const = default;
};

// Where the UDP lane is, and the pre-shared key of its DTLS.
struct LaneOffer {
    std::string host; // empty for the address that the WebSocket reached
    uint16_t port = 0;
    std::string identity;
    Bytes key;
    bool operator==(const LaneOffer&) const = default;
};

struct Chat {
    Seat seat = NoSeat; // or the room itself
    std::string text;

    bool operator==(const Chat&) const = default;
};

using ServerMessage = std::variant<Farewell, Welcome, Roster, TuningChange, Snapshot, Chat,
                                   LaneOffer, Probe, Relayed, Checksum, Evidence>;

// ---- Either way

// The inspection feed. It rides inside snapshots and controls: as messages of its own it would add
// chances of loss, and so change the link that it is there to show.
struct Feed {
    std::vector<AppliedTick> ticks; // consecutive
    Measurements measurements;

    bool operator==(const Feed&) const = default;
};

// An empty feed is no bytes.
void encode(const Feed& feed, Bytes& out);
std::optional<Feed> decodeFeed(ByteView bytes);

void encode(const ClientMessage& message, Bytes& out);
void encode(const ServerMessage& message, Bytes& out);

// For a stream of messages, whose memory it keeps.
template <class Message>
class Decoder {
public:
    // Null if it is malformed. It lasts until the next call.
    Message* decode(ByteView bytes);

private:
    std::array<Message, std::variant_size_v<Message>> m_byKind;
};

template <class Message>
Bytes encoded(const Message& message)
{
    Bytes bytes;
    encode(message, bytes);
    return bytes;
}

// Capitals and digits, so that it is safe in a path or a label.
bool isRoomCode(std::string_view text);

// Whether it is of a kind that may come as a datagram.
bool fitsLane(const ClientMessage& message);
bool fitsLane(const ServerMessage& message);

} // namespace kb
