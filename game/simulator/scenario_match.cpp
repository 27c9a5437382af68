#include "simulator/scenario_match.h"

#include "simulator/scenario_file.h"
#include "wire/player_key.h"

#include <ranges>

namespace kb {
namespace {

using Action = ScenarioEvent::Action;

constexpr int64_t kSliderIntervalMs = 16;

int64_t toWholeMilliseconds(Time time)
{
    return std::llround(time.count() * 1000);
}

int32_t getInteger(const ScenarioEvent& event)
{
    return std::get<int32_t>(event.value);
}

} // namespace

ScenarioMatch::ScenarioMatch(Scenario scenario)
    : m_scenario(std::move(scenario)),
      m_match(m_scenario.setup, &m_checker),
      m_processIndices(std::from_range, std::views::iota(0UZ, m_checker.getClients().size()))
{}

void ScenarioMatch::play(Time span)
{
    const int64_t endMs = m_elapsedMs + toWholeMilliseconds(span);
    for (const ScenarioEvent& event : std::span(m_scenario.events).subspan(m_nextEventIndex)) {
        if (toWholeMilliseconds(event.time) > endMs) {
            break;
        }
        playUntil(toWholeMilliseconds(event.time));
        m_appliedEventCount += int(applyEvent(event));
        m_lastFaultEnd = std::max(m_lastFaultEnd, event.time + event.duration);
        ++m_nextEventIndex;
    }
    playUntil(endMs);
}

void ScenarioMatch::playUntil(int64_t endMs)
{
    while (m_elapsedMs < endMs) {
        const bool isDragging = getElapsedTime() < m_dragEnd;
        if (isDragging && m_elapsedMs % kSliderIntervalMs == 0) {
            dragSlider();
        }
        const int64_t spanMs = isDragging ? 1 : endMs - m_elapsedMs;
        m_match.play(fromMilliseconds(double(spanMs)));
        m_elapsedMs += spanMs;
    }
}

std::optional<Violation> ScenarioMatch::finish()
{
    const Time reconnectTimeout = kTickTime * m_scenario.setup.reconnectTicks;
    playUntil(toWholeMilliseconds(m_lastFaultEnd));
    const Time recoveryStart = m_match.getNetwork().now();
    m_checker.checkRecovery(m_match, reconnectTimeout);
    m_elapsedMs += toWholeMilliseconds(m_match.getNetwork().now() - recoveryStart);
    m_checker.checkOutcome(m_match, reconnectTimeout);
    return m_checker.getViolation();
}

Report ScenarioMatch::buildReport() const
{
    Report report = m_match.report();
    report.push_back({"applied_event_count", double(m_appliedEventCount)});
    return report;
}

ClientInvariants& ScenarioMatch::getProcess(size_t clientIndex)
{
    return m_checker.getClients()[m_processIndices[clientIndex]];
}

// By its own roster, as a player would know it.
ClientInvariants* ScenarioMatch::findHost()
{
    for (ClientInvariants& process : m_checker.getClients()) {
        const Client& client = process.client.getClient();
        if (process.client.isRunning() && client.replica() &&
            client.roster().host == client.replica()->seat()) {
            return &process;
        }
    }
    return nullptr;
}

void ScenarioMatch::addProcess(size_t clientIndex, const LabClient* predecessor)
{
    m_match.addClient(predecessor);
    m_processIndices.resize(std::max(m_processIndices.size(), clientIndex + 1));
    m_processIndices[clientIndex] = m_checker.getClients().size() - 1;
    if (m_serverStallEnd > getElapsedTime()) {
        getProcess(clientIndex)
            .faults.recordInterruption(getElapsedTime(), m_serverStallEnd - getElapsedTime());
    }
}

void ScenarioMatch::dragSlider()
{
    if (const ClientInvariants* host = findHost()) {
        Client& client = host->client.getClient();
        Tuning tuning = client.replica()->tunings().newest().tuning;
        tuning["engine.force"] = Tuning{}["engine.force"] + float(m_elapsedMs % 500);
        client.requestTuning(tuning);
    }
}

bool ScenarioMatch::applyEvent(const ScenarioEvent& event)
{
    if (event.action <= Action::Unban) {
        const ClientInvariants* host = findHost();
        return host && applyHostEvent(event, host->client.getClient());
    }
    if (event.action == Action::Join) {
        addProcess(m_processIndices.size(), nullptr);
        return true;
    }
    if (event.action == Action::Rejoin) {
        const LabClient& predecessor = getProcess(*event.clientIndex).client;
        if (predecessor.isRunning()) {
            return false;
        }
        addProcess(*event.clientIndex, &predecessor);
        return true;
    }
    if (event.action == Action::Stall && !event.clientIndex) {
        stallServer(event.duration);
        return true;
    }
    bool isApplied = false;
    for (size_t index = 0; index < m_processIndices.size(); ++index) {
        ClientInvariants& process = getProcess(index);
        if (event.clientIndex.value_or(index) == index && process.client.isRunning()) {
            isApplied = applyPlayerEvent(event, process) || isApplied;
        }
    }
    return isApplied;
}

bool ScenarioMatch::applyHostEvent(const ScenarioEvent& event, Client& host)
{
    using enum Request::Kind;
    switch (event.action) {
    case Action::SetArena:
        host.ask(MapChangeRequest{.arenaIndex = getInteger(event)});
        break;
    case Action::SetMode:
        host.ask(MapChangeRequest{.mode = Mode(getInteger(event))});
        break;
    case Action::SetTuning:
        host.requestTuning(std::get<Tuning>(event.value));
        break;
    case Action::DragSlider:
        m_dragEnd = std::max(m_dragEnd, event.time + event.duration);
        break;
    case Action::EditArena:
        host.ask(EditedArena{
            applyArenaEdit(host.replica()->arena()->source, std::get<std::string>(event.value))});
        break;
    case Action::SetItems:
        host.ask(Request{SetItems, getInteger(event)});
        break;
    case Action::SetSkill:
        host.ask(Request{SetSkill, getInteger(event)});
        break;
    case Action::SetBots:
        host.ask(Request{SetFill, getInteger(event)});
        break;
    case Action::Kick: {
        const std::string& name = getProcess(*event.clientIndex).client.name;
        if (!std::ranges::contains(host.roster().seats, name, &Roster::Entry::name)) {
            return false;
        }
        m_checker.recordKick(name);
        host.ask(Request{Kick, computePlayerKey(name)});
        break;
    }
    case Action::Unban:
        for (const Roster::Ban& ban : host.roster().bans) {
            host.ask(Request{Unban, ban.id});
        }
        return !host.roster().bans.empty();
    default:
        host.ask(Request{Start});
    }
    return true;
}

bool ScenarioMatch::applyPlayerEvent(const ScenarioEvent& event, ClientInvariants& process)
{
    using enum Request::Kind;
    Client& client = process.client.getClient();
    switch (event.action) {
    case Action::Leave:
        process.client.machine.player.leave(process.client.machine.clock);
        break;
    case Action::Ready:
        client.ask(Request{Ready, getInteger(event)});
        break;
    case Action::Vote:
        client.ask(Request{Vote, getInteger(event)});
        break;
    case Action::Spectate:
        client.ask(Request{Watch, getInteger(event)});
        break;
    case Action::Follow:
        client.follow(Seat(getInteger(event)));
        break;
    case Action::SwitchTeam:
        client.ask(Request{SwitchTeam});
        break;
    case Action::ResetKart:
        ++process.client.driver->extraResetPresses;
        break;
    case Action::Idle:
        process.client.driver->isIdle = getInteger(event) != 0;
        break;
    case Action::Chat:
        client.ask(Say{std::get<std::string>(event.value)});
        break;
    case Action::Inspect:
        client.settings().inspect = {getInteger(event) != 0, getInteger(event) != 0};
        break;
    default:
        applyFault(event, process);
    }
    return true;
}

void ScenarioMatch::applyFault(const ScenarioEvent& event, ClientInvariants& process)
{
    using enum PacketFault::Kind;
    SimulatedNetwork::Machine& machine = process.client.machine;
    Link& link = machine.player.link();
    const Time delay =
        std::holds_alternative<Time>(event.value) ? std::get<Time>(event.value) : Time{};
    const auto injectPacketFault = [&](PacketFault::Kind kind) {
        link.injectFault({kind, event.direction, event.channel, event.duration, delay},
                         machine.clock);
    };
    switch (event.action) {
    case Action::SetLink:
        link.setProfile(std::get<LinkProfile>(event.value));
        process.faults.recordLink(link.getProfile());
        return;
    case Action::RepeatPackets:
        injectPacketFault(Repeat);
        return;
    case Action::DelayPackets:
        injectPacketFault(Delay);
        break;
    case Action::Outage:
        injectPacketFault(Drop);
        break;
    case Action::Stall:
        machine.frozenUntil =
            std::max(machine.frozenUntil, m_match.getNetwork().now() + event.duration);
        break;
    case Action::Kill:
        machine.frozenUntil = Time::max();
        [[fallthrough]];
    default:
        machine.cable.cut();
        process.faults.hasBrokenConnection = true;
    }
    // A delay can apply to both directions.
    process.faults.recordInterruption(event.time, event.duration + 2 * delay);
}

void ScenarioMatch::stallServer(Time duration)
{
    m_match.getNetwork().freezeServer(duration);
    m_serverStallEnd = std::max(m_serverStallEnd, getElapsedTime() + duration);
    for (ClientInvariants& process : m_checker.getClients()) {
        process.faults.recordInterruption(getElapsedTime(), duration);
    }
}

} // namespace kb
