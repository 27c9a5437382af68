#include "net/link/link.h"

namespace kb {
namespace {

constexpr size_t kSlotBytes = 1500;
constexpr size_t kHeaderBytes = 58; // IP, with TCP and WebSocket or with UDP and DTLS
constexpr float kStallRoundTrips = 1.5F;
constexpr float kLeastStallMs = 50;
constexpr float kLeastOutageMs = 250;
constexpr float kRepeatsPerLoss = 0.2F;

} // namespace

Time Way::departure(Time sent, size_t bytes, const LinkTrace& trace)
{
    const auto count = int64_t(trace.size());
    const auto sentMs = int64_t(std::ceil(sent.count() * 1000));
    const int64_t earliest =
        sentMs / trace.back() * count +
        (std::ranges::lower_bound(trace, sentMs % trace.back()) - trace.begin());
    if (earliest > m_slot || m_trace != &trace) {
        m_trace = &trace;
        m_slot = earliest;
        m_slotBytesUsed = 0;
    }
    for (m_slotBytesUsed += bytes + kHeaderBytes; m_slotBytesUsed > kSlotBytes;
         m_slotBytesUsed -= kSlotBytes) {
        ++m_slot;
    }
    const int64_t laps = m_slot / count;
    return fromMilliseconds(double(laps * trace.back() + trace[m_slot % count]));
}

Time Way::flight(const LinkProfile& profile)
{
    return fromMilliseconds(std::max(
        profile.roundTripMs / 2 + m_random.between(-profile.jitterMs, profile.jitterMs), 0.0F));
}

void Way::noteDelay(Time sent, Time arrival, const LinkProfile& profile)
{
    if (toMilliseconds(arrival - sent) >=
        profile.roundTripMs / 2 + profile.jitterMs + kLeastOutageMs) {
        recordOutage(arrival);
    }
}

Time Way::arrival(Time sent, size_t bytes, const LinkProfile& profile, const LinkTrace* trace)
{
    Time delay = flight(profile);
    if (m_random.chance(profile.lossPercent / 100)) {
        delay += fromMilliseconds(std::max(kStallRoundTrips * profile.roundTripMs, kLeastStallMs));
    }
    const Time left = trace ? departure(sent, bytes, *trace) : sent;
    m_lastArrival = std::max(m_lastArrival, left + delay);
    noteDelay(sent, m_lastArrival, profile);
    return m_lastArrival;
}

std::array<std::optional<Time>, 2>
Way::datagramArrivals(Time sent, size_t bytes, const LinkProfile& profile, const LinkTrace* trace)
{
    const Time left = trace ? departure(sent, bytes, *trace) : sent;
    const float loss = profile.lossPercent / 100;
    const std::array comes{!m_random.chance(loss), m_random.chance(loss * kRepeatsPerLoss)};
    std::array<std::optional<Time>, 2> arrivals;
    for (size_t copy = 0; copy < comes.size() && comes[copy]; ++copy) {
        noteDelay(sent, arrivals[copy].emplace(left + flight(profile)), profile);
    }
    return arrivals;
}

Link::Link(Socket& inner, LinkProfile profile, uint32_t seed)
    : m_inner(inner),
      m_profile(std::move(profile)),
      m_upWay(Random{seed}.next()),
      m_downWay(Random{~seed}.next())
{}

Time Link::sinceStart(Time now)
{
    return now - *(m_start = m_start.value_or(now));
}

// Both queues are in the order of arrival.
SocketNews& Link::enqueue(bool up, Time arrival)
{
    RecyclingQueue<Packet>& queue = up ? m_up : m_down;
    const Time due = queue.claim().due = *m_start + arrival;
    const auto place =
        std::ranges::upper_bound(queue.begin(), queue.end() - 1, due, {}, &Packet::due);
    std::rotate(place, queue.end() - 1, queue.end());
    return place->content;
}

void Link::carry(const SocketNews& news, bool up, Time now)
{
    if (const auto* message = std::get_if<Payload>(&news)) {
        carry(message->bytes, message->delivery, up, now);
        return;
    }
    enqueueReliable(0, up, now) = news;
}

void Link::carry(ByteView bytes, Delivery delivery, bool up, Time now)
{
    if (delivery == Delivery::Reliable) {
        refill(enqueueReliable(bytes.size(), up, now), bytes, delivery);
        return;
    }
    const FaultEffect effect = getFaultEffect(up, delivery, now);
    if (effect.isLost) {
        return;
    }
    Way& way = up ? m_upWay : m_downWay;
    const LinkTrace* trace = (up ? m_profile.up : m_profile.down).get();
    for (const auto arrival :
         way.datagramArrivals(sinceStart(now), bytes.size(), m_profile, trace)) {
        if (arrival) {
            refill(enqueue(up, *arrival + effect.delay), bytes, delivery);
        }
        if (arrival && effect.repeatDelay) {
            refill(enqueue(up, *arrival + *effect.repeatDelay), bytes, delivery);
        }
    }
}

SocketNews& Link::enqueueReliable(size_t byteCount, bool up, Time now)
{
    const Time sent = sinceStart(now) + getFaultEffect(up, Delivery::Reliable, now).delay;
    const LinkTrace* trace = (up ? m_profile.up : m_profile.down).get();
    return enqueue(up, (up ? m_upWay : m_downWay).arrival(sent, byteCount, m_profile, trace));
}

void Link::injectFault(const PacketFault& fault, Time now)
{
    std::erase_if(m_faults, [&](const ActiveFault& active) { return active.end <= now; });
    m_faults.push_back({fault, now + fault.duration});
    const Time longestDelay = fault.kind == PacketFault::Kind::Drop ? fault.duration : fault.delay;
    if (fault.kind != PacketFault::Kind::Repeat && toMilliseconds(longestDelay) >= kLeastOutageMs) {
        m_downWay.recordOutage(sinceStart(now) + fault.duration + fault.delay);
    }
}

Link::FaultEffect Link::getFaultEffect(bool up, Delivery delivery, Time now) const
{
    using enum PacketFault::Kind;
    const bool isReliable = delivery == Delivery::Reliable;
    const auto otherDirection = up ? PacketFault::Direction::Down : PacketFault::Direction::Up;
    const auto otherChannel =
        isReliable ? PacketFault::Channel::Udp : PacketFault::Channel::WebSocket;
    FaultEffect effect;
    for (const auto& [fault, end] : m_faults) {
        if (now >= end || fault.direction == otherDirection || fault.channel == otherChannel) {
            continue;
        }
        if (fault.kind == Repeat) {
            effect.repeatDelay = fault.delay;
        } else {
            effect.delay = std::max(effect.delay, fault.kind == Drop ? end - now : fault.delay);
            effect.isLost = effect.isLost || (fault.kind == Drop && !isReliable);
        }
    }
    return effect;
}

void Link::open(const std::string& path, SocketListener& listener, Time now)
{
    m_inner.close(now);
    m_up.clear();
    m_down.clear();
    m_upWay.reconnect();
    m_downWay.reconnect();
    m_path = path;
    m_listener = &listener;
    carry(Opened{}, true, now);
}

void Link::openLane(const LaneOffer& offer, Time now)
{
    m_offer = offer;
    carry(LaneOpened{}, true, now);
}

void Link::send(ByteView bytes, Delivery delivery, Time now)
{
    carry(bytes, delivery, true, now);
}

void Link::close(Time now)
{
    m_listener = nullptr;
    m_down.clear();
    carry(Closure{}, true, now);
}

void Link::hear(const SocketNews& news, Time now)
{
    carry(news, false, now);
}

void Link::deliverUp(Time until, Time now)
{
    for (; !m_up.empty() && m_up.front().due <= until; m_up.pop()) {
        const Packet& packet = m_up.front();
        if (const auto* message = std::get_if<Payload>(&packet.content)) {
            m_inner.send(message->bytes, message->delivery, now);
        } else if (std::holds_alternative<LaneOpened>(packet.content)) {
            m_inner.openLane(m_offer, now);
        } else if (std::holds_alternative<Opened>(packet.content)) {
            m_inner.open(m_path, *this, now);
        } else {
            m_inner.close(now);
        }
    }
}

Time Link::sinceOutage(Time now) const
{
    const std::optional<Time> end = std::max(m_upWay.outageEnd(), m_downWay.outageEnd());
    return end && m_start ? now - *m_start - *end : Time::max();
}

void Link::flush(Time now)
{
    deliverUp(Time::max(), now);
}

void Link::advance(Time now)
{
    // Adding and taking away the start may round a delay of nothing up by a hair.
    const Time until = now + Time(1e-9);
    deliverUp(until, now);
    while (!m_down.empty() && m_down.front().due <= until) {
        m_down.popInto(m_heard);
        if (m_listener) {
            m_listener->hear(m_heard.content, now);
        }
    }
}

std::optional<Time> Link::nextDue() const
{
    std::optional<Time> next;
    for (const RecyclingQueue<Packet>* queue : {&m_up, &m_down}) {
        if (!queue->empty()) {
            next = std::min(next.value_or(Time::max()), queue->front().due);
        }
    }
    return next;
}

} // namespace kb
