#include "net/room/relay.h"

namespace kb {
namespace {

constexpr size_t kMostWaiting = 256;
constexpr size_t kLongestLog = 512;

// Enough to catch up after a stall, and no way for a lone peer to race.
constexpr int kMostTicksAtOnce = 32;

} // namespace

Relay::Relay(const World& start) : m_tick(start.tick), m_peers(start.karts.size())
{
    m_start.begin() = start;
    for (Seat seat{}; seat < start.endSeat(); ++seat) {
        if (start.karts[seat].state != KartState::Empty) {
            m_peers[seat] = Peer{.acknowledged = m_tick, .streamed = m_tick};
        }
    }
}

void Relay::receive(Seat seat, const PeerInputs& inputs)
{
    std::optional<Peer>& peer = m_peers[seat];
    if (!peer) {
        return;
    }
    Tick tick = inputs.first.near(m_tick);
    for (const Input& input : inputs.inputs) {
        if (tick == m_tick + 1 + int32_t(peer->waiting.size()) &&
            peer->waiting.size() < kMostWaiting) {
            peer->waiting.push_back(input);
            peer->hasNews = true;
        }
        ++tick;
    }
    peer->acknowledged = std::clamp(inputs.acknowledged.near(m_tick), peer->acknowledged, m_tick);
    peer->streamed = std::max(peer->streamed, peer->acknowledged);
}

bool Relay::hasInputsFrom(Seat slot) const
{
    return m_peers[slot] && (m_tick != m_start.world()->tick || !m_peers[slot]->waiting.empty());
}

void Relay::appendQueueSizes(QueueSizes& sizes) const
{
    sizes.emplace_back("relayed ticks", m_log.size());
    for (const std::optional<Peer>& peer : m_peers) {
        sizes.emplace_back("peer inputs", peer ? peer->waiting.size() : 0);
    }
}

void Relay::resend(Seat seat)
{
    if (std::optional<Peer>& peer = m_peers[seat]) {
        peer->streamed = peer->acknowledged;
    }
}

void Relay::complete(std::vector<Command>& commands)
{
    const auto isReady = [](const std::optional<Peer>& peer) {
        return !peer || !peer->waiting.empty();
    };
    for (int count = 0; count < kMostTicksAtOnce && m_log.size() < kLongestLog &&
                        std::ranges::all_of(m_peers, isReady);
         ++count) {
        AppliedTick& applied = m_log.emplace_back(
            AppliedTick{++m_tick, std::vector<Input>(m_peers.size()), std::exchange(commands, {})});
        for (size_t seat = 0; seat < m_peers.size(); ++seat) {
            if (std::optional<Peer>& peer = m_peers[seat]) {
                applied.inputs[seat] = peer->waiting.front();
                peer->waiting.pop_front();
            }
        }
    }
    const auto lacksOldest = [&](const std::optional<Peer>& peer) {
        return peer && peer->acknowledged < m_log.front().tick;
    };
    while (!m_log.empty() && std::ranges::none_of(m_peers, lacksOldest)) {
        m_log.pop_front();
    }
}

std::optional<Relayed> Relay::newsFor(Seat seat, Delivery delivery, bool isDue)
{
    std::optional<Peer>& peer = m_peers[seat];
    if (!peer || (!std::exchange(peer->hasNews, false) && peer->streamed == m_tick && !isDue)) {
        return std::nullopt;
    }
    int32_t others = 0;
    int32_t theirLead = 0;
    for (const std::optional<Peer>& other : m_peers) {
        if (other && &other != &peer) {
            ++others;
            theirLead += int32_t(other->waiting.size());
        }
    }
    const auto lead = int32_t(peer->waiting.size());
    const int32_t first = peer->streamed - oldest();
    const int32_t count = std::min<int32_t>(m_tick - peer->streamed, kMaxRelayedTicks);
    if (delivery == Delivery::Reliable) {
        peer->streamed = peer->streamed + count;
    }
    return Relayed{.ticks = {m_log.begin() + first, m_log.begin() + first + count},
                   .heard = ShortTick(m_tick + lead),
                   .advantage =
                       Relayed::kStepsPerTick * (lead * others - theirLead) / std::max(others, 1)};
}

} // namespace kb
