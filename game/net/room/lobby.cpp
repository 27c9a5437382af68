#include "net/room/lobby.h"

namespace kb {
namespace {

constexpr int32_t kHelloTicks = 10 * kTickRate;
constexpr size_t kLongestQuote = 200;

// Seconds. One tick counts for little of the reserve, as the machine itself may have stood still.
constexpr double kBudgetReserve = 0.5;
constexpr Time kMostCharged{0.1};

constexpr auto kShutDown = "The match has ended: the server was shut down.";

} // namespace

Lobby::Lobby(LobbySettings settings, Venue& venue) : m_settings(std::move(settings)), m_venue(venue)
{}

void Lobby::connected(PeerId peer, Destination destination, std::string roomElsewhere)
{
    m_callers[peer] = {std::move(destination), std::move(roomElsewhere), kHelloTicks};
}

void Lobby::receive(PeerId peer, ByteView bytes, Delivery delivery, Time now)
{
    if (const auto seated = m_roomOf.find(peer); seated != m_roomOf.end()) {
        seated->second->receive(peer, bytes, delivery, now);
    } else if (const auto caller = m_callers.find(peer);
               caller != m_callers.end() && greet(peer, caller->second, bytes)) {
        m_callers.erase(caller);
    }
}

void Lobby::disconnected(PeerId peer)
{
    m_callers.erase(peer);
    if (const auto seated = m_roomOf.extract(peer)) {
        seated.mapped()->disconnected(peer);
    }
}

bool Lobby::greet(PeerId peer, Caller& caller, ByteView bytes)
{
    const ClientMessage* message = m_venue.decode(bytes);
    if (!message || !std::holds_alternative<Hello>(*message) || caller.arena) {
        m_venue.refuse(peer, Refusal::Malformed,
                       "The server closed the connection: a malformed hello.");
        return true;
    }
    const Hello& hello = caller.hello = std::get<Hello>(*message);
    const Destination::Kind kind = caller.destination.kind;
    if (hello.version != kProtocolVersion) {
        m_venue.refuse(peer, Refusal::Version,
                       "This client speaks protocol version " + std::to_string(hello.version) +
                           " and the server version " + std::to_string(kProtocolVersion) +
                           ". Update the " +
                           (hello.version < kProtocolVersion ? "client." : "server."));
    } else if (hello.token) {
        rejoin(peer, caller);
    } else if (kind == Destination::Kind::Join) {
        join(peer, caller);
    } else if (m_settings.oneRoom && (kind != Destination::Kind::NewRoom || !m_rooms.empty())) {
        m_venue.refuse(peer, Refusal::ServerRooms,
                       "This server has one room only. Join it by the address or code that its "
                       "host gave you.");
    } else if (kind == Destination::Kind::QuickPlay) {
        quickPlay(peer, caller);
    } else if (kind == Destination::Kind::NewRoom) {
        return !allowsNewRoom(peer) || host(peer, caller);
    } else {
        m_venue.refuse(peer, Refusal::Malformed,
                       "An address ends in nothing for quick play, in /new, or in /room/CODE.");
    }
    return true;
}

// The answer is the same for a wrong code and a wrong token, or it would be a way to try codes.
void Lobby::rejoin(PeerId peer, const Caller& caller)
{
    const auto found = m_rooms.find(caller.destination.code);
    if (found != m_rooms.end() && found->second.reseat(peer, caller.hello)) {
        m_roomOf[peer] = &found->second;
    } else {
        m_venue.dismiss(peer, Farewell::Reason::MatchEnded,
                        "The match has ended: the server no longer holds your seat.");
    }
}

void Lobby::join(PeerId peer, const Caller& caller)
{
    const auto found = m_rooms.find(caller.destination.code);
    if (!m_venue.mayGuess(peer)) {
        m_venue.refuse(peer, Refusal::Guesses,
                       "Too many wrong codes or passwords came from your address. Wait a minute.");
    } else if (found == m_rooms.end()) {
        m_venue.refuse(peer, Refusal::WrongCode,
                       "This server has no room with that code. It may have ended.");
    } else {
        admit(peer, caller.hello, found->second);
    }
}

// The fullest room, so that people meet.
void Lobby::quickPlay(PeerId peer, const Caller& caller)
{
    if (!caller.roomElsewhere.empty()) {
        m_venue.dismiss(peer, Farewell::Reason::Elsewhere, caller.roomElsewhere);
        return;
    }
    Room* best = nullptr;
    for (auto& [code, room] : m_rooms) {
        if (room.settings().isPublic && room.hasKartToSpare() &&
            (!best || room.people() > best->people())) {
            best = &room;
        }
    }
    if (best && !m_draining) {
        admit(peer, caller.hello, *best);
    } else if (allowsNewRoom(peer)) {
        openRoom(peer, caller.hello, m_settings.arena, true);
    }
}

bool Lobby::allowsNewRoom(PeerId peer)
{
    const bool allowed = m_venue.mayOpenRoom(peer);
    if (!allowed) {
        m_venue.refuse(peer, Refusal::AddressRooms,
                       "Your address has opened too many rooms. Wait a minute.");
    }
    return allowed;
}

bool Lobby::host(PeerId peer, Caller& caller)
{
    if (!caller.arena) {
        const std::string text = caller.hello.setup ? std::move(caller.hello.setup->arena) : "";
        const std::shared_ptr<const Arena> known = knownArena(text);
        caller.arena = known ? std::make_shared<ArenaReading>(ArenaReading{known})
                             : m_venue.readArena(text, "The host's arena");
    }
    if (caller.arena->arena) {
        openRoom(peer, caller.hello, caller.arena->arena, false);
    } else if (caller.arena->isDone()) {
        m_venue.refuse(peer, Refusal::Arena, caller.arena->complaint.substr(0, kLongestQuote));
    }
    return caller.arena->isDone();
}

// Rooms in one of the server's own arenas share it.
std::shared_ptr<const Arena> Lobby::knownArena(const std::string& text) const
{
    if (text.empty() || text == m_settings.arena->source) {
        return m_settings.arena;
    }
    const auto known = std::ranges::find(m_settings.arenas, text, &Arena::source);
    return known != m_settings.arenas.end() ? *known : nullptr;
}

void Lobby::openRoom(PeerId peer, const Hello& hello, std::shared_ptr<const Arena> arena,
                     bool isPublic)
{
    if (m_draining) {
        m_venue.refuse(peer, Refusal::Draining,
                       "The server is shutting down, and opens no more rooms.");
        return;
    }
    if (!m_venue.claimRoom()) {
        m_venue.refuse(peer, Refusal::ServerRooms,
                       "The server is full: it has all the rooms that it may. Try again later.");
        return;
    }
    std::string code;
    while (code.empty() || m_rooms.contains(code)) {
        code = makeRoomCode(m_settings.shard, [this] { return m_venue.random(); });
    }
    const RoomSetup standard{
        .tuning = m_settings.tuning, .mode = m_settings.mode, .spectators = true};
    RoomSettings settings{.code = code,
                          .arena = std::move(arena),
                          .arenas = m_settings.arenas,
                          .setup = isPublic ? standard : hello.setup.value_or(standard),
                          .password = isPublic ? "" : hello.password,
                          .isPublic = isPublic,
                          .inspectable = !isPublic || m_settings.inspectPublicRooms,
                          .graceTicks = m_settings.graceTicks,
                          .seed = m_venue.random(),
                          .start = m_settings.firstTick,
                          .snapshotPhase =
                              std::exchange(m_nextPhase, (m_nextPhase + 1) % kSnapshotInterval)};
    // A few karts would not find each other in an arena that is made for the largest rooms.
    if (settings.setup.karts <= kUsualMostKarts && !m_settings.offersEveryArena) {
        std::erase_if(settings.arenas,
                      [](const auto& each) { return each->spawnPoints.size() >= kMaxKarts; });
    }
    Room& room = m_rooms.try_emplace(code, std::move(settings), m_venue).first->second;
    if (!isPublic && !m_settings.oneRoom) {
        m_budgets.try_emplace(&room, Rate{m_settings.roomBudget / kTickTime, kBudgetReserve});
    }
    admit(peer, hello, room);
}

void Lobby::admit(PeerId peer, const Hello& hello, Room& room)
{
    m_roomOf[peer] = &room;
    room.admit(peer, hello,
               Token{m_venue.random(), m_venue.random(), m_venue.random(), m_venue.random()});
}

void Lobby::attendCallers()
{
    for (auto entry = m_callers.begin(); entry != m_callers.end();) {
        auto& [peer, caller] = *entry;
        bool done = caller.arena && host(peer, caller);
        if (!done && --caller.patience < 0) {
            m_venue.refuse(peer, Refusal::Handshake,
                           caller.arena ? "The server is too busy to read your arena. Try again."
                                        : "The server closed the connection: no hello came.");
            done = true;
        }
        entry = done ? m_callers.erase(entry) : std::next(entry);
    }
}

// A host's arena and tuning can make a tick cost any time at all, which the other rooms would pay.
void Lobby::runRoom(Room& room, Time now, Time strain)
{
    const Time start = m_venue.stopwatch();
    m_hasNews = room.tick(now, strain) || m_hasNews;
    const Time cost = std::min(m_venue.stopwatch() - start, kMostCharged);
    const auto budget = m_budgets.find(&room);
    if (budget != m_budgets.end() && !budget->second.spend(cost.count(), now)) {
        m_venue.noteRefusal(std::nullopt, Refusal::RoomCost);
        room.end("The match has ended: its arena, karts or tuning took more of the server's time "
                 "than one room may have.");
    } else if (m_draining && room.isBetweenRounds()) {
        room.end(kShutDown);
    }
}

void Lobby::tick(Time now, Time strain)
{
    attendCallers();
    for (auto entry = m_rooms.begin(); entry != m_rooms.end();) {
        Room& room = entry->second;
        runRoom(room, now, strain);
        const bool deserted = room.people() == 0;
        if (deserted) {
            std::erase_if(m_roomOf, [&](const auto& seated) { return seated.second == &room; });
            m_budgets.erase(&room);
            m_venue.releaseRoom();
            m_hasNews = true;
        }
        entry = deserted ? m_rooms.erase(entry) : std::next(entry);
    }
}

void Lobby::drain(Time deadline)
{
    m_draining = true;
    for (auto& [code, room] : m_rooms) {
        room.announce("The server is shutting down after this round, in " +
                      std::to_string(std::lround(deadline.count())) + " s at the latest.");
    }
}

void Lobby::shutDown()
{
    m_draining = true;
    for (auto& [code, room] : m_rooms) {
        room.end(kShutDown);
    }
}

} // namespace kb
