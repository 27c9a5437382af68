// What rooms and their lobby ask of the program around them. The answers given here are those for
// a lobby that is alone, sets no limits and has all the time that it wants.
#pragma once

#include "net/refusal.h"
#include "net/transport.h"

namespace kb {

enum class PeerId : uint64_t {};

// The same for all who connect from one address.
enum class Origin : uint64_t {};

// Neither part is there until the reading is done.
struct ArenaReading {
    std::shared_ptr<const Arena> arena;
    std::string complaint;

    static ArenaReading of(const std::string& text, const std::string& name);
    bool isDone() const { return arena || !complaint.empty(); }
};

// No call here may call back before it returns.
class Venue {
public:
    virtual ~Venue() = default;

    virtual void send(PeerId peer, ByteView bytes, Delivery delivery) = 0;
    // What was sent before still goes out.
    virtual void close(PeerId peer) = 0;
    // For tokens and room codes, so it must not be guessable.
    virtual uint32_t random() = 0;

    virtual std::optional<LaneOffer> offerLane(PeerId /*peer*/) { return std::nullopt; }

    virtual Origin originOf(PeerId peer) const { return Origin(peer); }
    virtual bool mayGuess(PeerId /*peer*/) { return true; }
    virtual bool mayOpenRoom(PeerId /*peer*/) { return true; }
    virtual void noteRefusal(std::optional<PeerId> /*peer*/, Refusal /*refusal*/) {}

    // False if the server has all the rooms that it may.
    virtual bool claimRoom() { return true; }
    virtual void releaseRoom() {}

    // A stranger's arena can take longer to read than a tick lasts.
    virtual std::shared_ptr<const ArenaReading> readArena(const std::string& text,
                                                          const std::string& name);
    // Only for finding what a room's tick costs.
    virtual Time stopwatch() const { return {}; }

    // Null if it is malformed. It lasts until the next call.
    const ClientMessage* decode(ByteView bytes) { return m_decoder.decode(bytes); }
    Parcel sendMessage(PeerId peer, const ServerMessage& message,
                       Delivery wanted = Delivery::Reliable);
    void dismiss(PeerId peer, Farewell::Reason reason, const std::string& text);
    void refuse(PeerId peer, Refusal refusal, const std::string& text);

private:
    Decoder<ClientMessage> m_decoder;
    Bytes m_buffer;
};

} // namespace kb
