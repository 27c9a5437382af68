// What one client has been sent and has yet to acknowledge, from which its next snapshot is made.
// Any datagram may be lost, so a snapshot tells everything since a baseline that is sure to be
// held.
#pragma once

#include "net/queue_sizes.h"
#include "net/room/edition.h"
#include "net/room/interest.h"
#include "net/room/step_log.h"
#include "net/transport.h"

namespace kb {

class Backlog {
public:
    void noteTick(const AppliedTick* inspected, const Events& events, bool missedInput);
    // True if that is news.
    bool acknowledge(Tick tick);
    void forgetBaselines();

    // So many snapshots wait in the stream that the client is better skipped.
    bool isClogged() const;
    void appendQueueSizes(QueueSizes& sizes) const;

    // Each fills in the state, the missed inputs and the feed's ticks. Steps can be told only from
    // a recent baseline, and never in a crowd.
    bool composeSteps(const World& world, StepLog& log, Delivery wanted, Snapshot& snapshot,
                      Feed& feed);
    void composeState(Edition& edition, const Interest::Viewer& viewer, Delivery wanted,
                      Snapshot& snapshot, Feed& feed);
    void noteSent(Delivery delivery, size_t bytesButFeed);

    // Keeps the world that the last steps lead to, in case the client's come out differently.
    void keepAsEvidence(const Edition& edition) { m_inFlight.back().evidence = edition.world(); }
    // That of the first steps that were not acknowledged, if any. What came after is forgotten.
    std::shared_ptr<const World> takeEvidence();

private:
    struct Sent {
        Tick tick;
        std::shared_ptr<const World> world; // null for steps, which may have led the client astray
        std::shared_ptr<const World> evidence;
        uint16_t missedInputs = 0;
        Delivery delivery = Delivery::Reliable;
        bool isUsable = true; // as a baseline, before it is acknowledged
    };

    const Sent* baselineFor(Delivery wanted) const;
    void finish(Sent sent, const Sent* baseline, Snapshot& snapshot, Feed& feed);

    std::optional<Sent> m_acknowledged;
    std::vector<Sent> m_inFlight;
    uint16_t m_missedInputs = 0;
    Events m_events; // since the acknowledged snapshot, as are the ticks
    std::vector<AppliedTick> m_ticks;
    Events m_told;

    Interest m_interest; // in a crowd
    Edition m_ownEdition;
};

} // namespace kb
