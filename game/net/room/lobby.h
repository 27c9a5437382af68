// A worker's rooms, and the way from a new connection to a seat in one.
#pragma once

#include "net/room/destination.h"
#include "net/room/room.h"

#include <map>
#include <unordered_map>

namespace kb {

struct LobbySettings {
    std::shared_ptr<const Arena> arena; // for public rooms, and for hosts who bring none
    Tuning tuning;
    std::vector<std::shared_ptr<const Arena>> arenas; // to vote on
    Mode mode = Mode::FreeForAll;                     // of public rooms
    bool inspectPublicRooms = false;
    int32_t graceTicks = RoomSettings{}.graceTicks;
    bool oneRoom = false;        // a player's own server, which is for their room alone
    Time roomBudget = kTickTime; // of each tick; a private room that keeps taking more is ended
    Shard shard;
    Tick firstTick;                // of every room
    bool offersEveryArena = false; // even one that is too large for the room
};

class Lobby {
public:
    Lobby(LobbySettings settings, Venue& venue);

    // One who wants quick play is sent on to the other server's room, if one is named.
    void connected(PeerId peer, Destination destination, std::string roomElsewhere = {});
    void receive(PeerId peer, ByteView bytes, Delivery delivery, Time now);
    void disconnected(PeerId peer);

    void tick(Time now, Time strain = {});

    // No room opens any more, and each ends with its round.
    void drain(Time deadline);
    void shutDown();

    const std::map<std::string, Room>& rooms() const { return m_rooms; }
    // Whether a room has come or gone, or changed its roster, since this was last asked.
    bool takeNews() { return std::exchange(m_hasNews, false); }

private:
    // Connected, but not yet in a room.
    struct Caller {
        Destination destination;
        std::string roomElsewhere;
        int32_t patience; // ticks
        Hello hello;
        std::shared_ptr<const ArenaReading> arena; // that its hello brought
    };

    // Each of these gives false if the caller has to wait for its arena.
    bool greet(PeerId peer, Caller& caller, ByteView bytes);
    bool host(PeerId peer, Caller& caller);

    void rejoin(PeerId peer, const Caller& caller);
    void join(PeerId peer, const Caller& caller);
    void quickPlay(PeerId peer, const Caller& caller);
    bool allowsNewRoom(PeerId peer);
    void openRoom(PeerId peer, const Hello& hello, std::shared_ptr<const Arena> arena,
                  bool isPublic);
    void admit(PeerId peer, const Hello& hello, Room& room);
    std::shared_ptr<const Arena> knownArena(const std::string& text) const;

    void attendCallers();
    void runRoom(Room& room, Time now, Time strain);

    LobbySettings m_settings;
    Venue& m_venue;
    std::map<PeerId, Caller> m_callers;
    std::unordered_map<PeerId, Room*> m_roomOf;
    std::map<std::string, Room> m_rooms;
    std::unordered_map<const Room*, Allowance> m_budgets; // in seconds, of the private rooms
    int32_t m_nextPhase = 0;
    bool m_draining = false;
    bool m_hasNews = false;
};

} // namespace kb
