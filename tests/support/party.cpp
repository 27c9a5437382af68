#include "support/party.h"

#include "shell/files.h"
#include "support/decode.h"

namespace kb {

LinkProfile linkNamed(const std::string& description)
{
    return loadLink(QString::fromStdString(description));
}

Input slalom(const Sight& sight)
{
    const float swing = sine(float(sight.world.tick.count % 128) * (2 * kPi / 128));
    return {.steer = 25 + rounded(swing * 35), .throttle = Input::kFullThrottle};
}

std::vector<Correction> Notes::corrections() const
{
    std::vector<Correction> found;
    std::ranges::copy_if(log.corrections(log.extent().value()), std::back_inserter(found),
                         [](const Correction& each) { return each.cause != Cause::Respawn; });
    return found;
}

Frame Member::frame() const
{
    Frame drawn;
    replica().draw(machine->clock, drawn);
    return drawn;
}

void RawPeer::hear(const SocketNews& news, Time /*now*/)
{
    closed = closed || std::holds_alternative<Closure>(news);
    if (const auto* payload = std::get_if<Payload>(&news)) {
        messages.push_back(decodeServerMessage(payload->bytes).value());
    }
}

Party::Party(const std::string& arenaText, RoomSetup setup, Tick firstTick)
    : network({.arena = readArena(arenaText, "party"),
               .arenas = {readArena(arenaText, "party"),
                          readArena("name = 'Other'\n" + flatArena(80), "other")},
               .firstTick = firstTick},
              1),
      m_setup(std::move(setup))
{
    network.offersLanes = false;
}

Member& Party::join(const std::string& link, const ClientSettings& settings, std::string path)
{
    if (path.empty()) {
        path = m_code.empty() ? "/new" : roomPath();
    }
    Member& member = m_members.emplace_back();
    const auto number = uint32_t(m_members.size());
    JoinRequest request = next;
    request.path = path;
    request.name = next.name.empty() ? "P" + std::to_string(number) : next.name;
    request.setup = m_setup;
    request.arenaCache = std::make_shared<ArenaCache>();
    member.machine = &network.add({request, settings, linkNamed(link), number}, member.hands);
    member.machine->cable.origin = nextOrigin.value_or(member.machine->cable.origin);
    member.client().observe(member.notes);
    while (!member.client().replica() && member.standing().status != Status::Ended) {
        run(1ms);
    }
    m_code = m_code.empty() ? member.standing().roomCode : m_code;
    return member;
}

RawPeer& Party::connect()
{
    RawPeer& peer = m_rawPeers.emplace_back();
    peer.cable = &network.addCable();
    peer.cable->open(roomPath(), peer, {});
    return peer;
}

void Party::warmUp()
{
    run(4500ms);
    for (const Member& member : m_members) {
        member.client().resetTally();
    }
}

} // namespace kb
