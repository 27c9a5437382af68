#include "simulator/client_invariants.h"

#include "trace/recording/recording.h"
#include "tuning/input_error.h"

namespace kb {
namespace {

// Of the 60 in a window; lockstep on the worst links runs at a fraction of real time.
constexpr int64_t kMinProgressTicks = 10;

// The client's silence timeout, less its heartbeat interval.
constexpr Time kHarmlessInterruption{2.5};

} // namespace

ClientInvariants::ClientInvariants(const LabClient& client, size_t processIndex,
                                   WorldInvariants& worlds, ViolationLog& violations)
    : client(client),
      m_processIndex(processIndex),
      m_worlds(worlds),
      m_violations(violations)
{
    client.getClient().observe(*this);
    client.getClient().observe(m_recorder);
    faults.recordLink(client.machine.player.link().getProfile());
}

void ClientInvariants::onSeated(const std::shared_ptr<const Arena>& arena, Seat slot)
{
    m_violations.require(m_slot == NoSeat || slot == m_slot, "ownership",
                         "{} moved from slot {} to {}", client.name, int(m_slot), int(slot));
    m_arena = arena;
    m_slot = slot;
}

void ClientInvariants::onState(const State& state)
{
    if (client.getClient().isPeer() && !m_worlds.hasTick(state.world.tick)) {
        m_worlds.recordAuthoritativeWorld(state.world, *m_arena);
    }
    // Each process that takes a peer's slot is sent the same start.
    const bool isPeerStart = client.getClient().isPeer() && state.bits.full;
    m_worlds.checkClientWorld(state.world, *m_arena, m_slot,
                              isPeerStart ? std::nullopt : std::optional(m_processIndex));
}

void ClientInvariants::beginProgressWindow()
{
    const Tally tally = client.getClient().tally();
    m_windowTicksSeen = tally.ticksSeen;
    m_windowLateInputs = tally.lateInputs;
}

bool ClientInvariants::isProgressing(const Room& room) const
{
    const Client& subject = client.getClient();
    if (subject.standing().status != Status::Playing || !subject.replica()) {
        return false;
    }
    const Tally tally = subject.tally();
    const int64_t tickCount = tally.ticksSeen - m_windowTicksSeen;
    return tickCount - (tally.lateInputs - m_windowLateInputs) >= kMinProgressTicks &&
           subject.getEpoch() == room.getEpoch() && subject.roster() == room.roster() &&
           subject.replica()->tunings().newest() == room.getNewestTuningChange();
}

void ClientInvariants::checkConnection(Time reconnectTimeout, bool wasKicked) const
{
    const Standing& standing = client.getClient().standing();
    const Time interruption = faults.getLongestInterruption();
    m_violations.require(!standing.explanation.contains("malformed"), "disconnect", "{}: {}",
                         client.name, standing.explanation);
    m_violations.require(!standing.lostSeat || wasKicked || interruption > reconnectTimeout,
                         "disconnect", "{}: {}", client.name, standing.explanation);
    m_violations.require(wasKicked || !standing.explanation.contains("removed you"), "disconnect",
                         "{} was not kicked, but was told: {}", client.name, standing.explanation);
    m_violations.require(
        standing.reconnects == 0 || faults.hasBrokenConnection ||
            std::max(interruption, faults.getMaxRoundTrip()) > kHarmlessInterruption,
        "reconnect", "{} reconnected {} times without a cause", client.name, standing.reconnects);
}

void ClientInvariants::checkOutcome(Time reconnectTimeout, bool wasKicked) const
{
    const Tally tally = client.getClient().tally();
    const FirstDesync desync = tally.firstDesync.value_or(FirstDesync{});
    m_violations.require(tally.desyncs == 0, "desync", "{} found one on tick {}, in {}",
                         client.name, desync.tick.count, desync.field);
    checkConnection(reconnectTimeout, wasKicked);
    m_violations.require(tally.causes[size_t(Cause::Desync)] == 0, "desync",
                         "{} attributed a correction to a desync", client.name);
    if (client.activeTime > Time{}) {
        checkFractions(reportOf(tally, client.activeTime.count(), 1), m_violations);
    }
}

void ClientInvariants::checkRecording() const
{
    if (m_recorder.isEmpty()) {
        return;
    }
    try {
        Recording recording(m_recorder.file(), client.name);
        recording.readErrors();
        const std::optional<FirstDesync> desync = recording.verify().desync;
        const FirstDesync shown = desync.value_or(FirstDesync{});
        m_violations.require(!desync, "recording", "that of {} differs on tick {}, in {}",
                             client.name, shown.tick.count, shown.field);
    } catch (const InputError& error) {
        m_violations.require(false, "recording", "{}", std::string(error.what()));
    }
}

void checkFractions(const Report& report, ViolationLog& violations)
{
    for (const auto& [key, value] : report) {
        const bool isFraction =
            key.ends_with("_fraction") || key.ends_with("_agreement") || key == "false_hits";
        if (const double* number = std::get_if<double>(&value); number && isFraction) {
            violations.require(*number >= 0 && *number <= 1, "fraction", "{} is {}", key, *number);
        }
    }
}

} // namespace kb
