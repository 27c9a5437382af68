// The window's side of a match being played: its client, any bot clients, and what they measure.
#pragma once

#include "app/match/network_thread.h"
#include "app/match/picture.h"
#include "handling/ghost.h"
#include "trace/recording/recorder.h"
#include "trace/report.h"
#include "trace/trace_log.h"

namespace kb {

// The bits of the snapshots since they were last asked for.
struct BitsTally {
    StateBits sum;
    int snapshots = 0;
    int fullSnapshots = 0;
};

class LiveMatch {
public:
    LiveMatch(QUrl address, const PlayerSetup& setup, const std::shared_ptr<Driver>& driver);

    // Also takes the latest measurements into the log.
    void update(Picture& picture);

    // What another player would join.
    QUrl roomAddress();
    Standing standing();
    bool isHost();
    // Humans, disconnected ones too, other than this app's own clients.
    int countOtherPlayers();
    const TraceLog& log() const { return m_log; }
    BitsTally takeBits();
    Report report();
    Tally tally();

    // The last ten minutes, or nothing before the first snapshot.
    std::optional<Bytes> recording();

    struct RoomTuning {
        TuningChange newest;
        bool mayChange = false;
    };
    std::optional<RoomTuning> roomTuning();
    void requestTuning(const Tuning& tuning);

    void follow(Seat seat);
    void ask(const ClientMessage& message);
    Lap lastLap();
    void apply(const ClientSettings& settings);
    void setLink(const LinkProfile& link);
    void noteFrameTime(Time time);

    // Real clients on this machine, each with a link of its own and a bot at the controls.
    void addBotClient(const QString& name, const LinkProfile& link);
    void removeBotClient(size_t index);
    struct BotClient {
        QString name;
        Standing standing;
    };
    std::vector<BotClient> botClients();

private:
    // Filled on the network thread, and emptied under the player's lock.
    struct Inbox : ClientObserver {
        void onSeated(const std::shared_ptr<const Arena>& arena, Seat seat) override;
        void onChat(const Chat& line, const Roster& roster) override;
        void onTick(const World& predicted, const Frame& frame) override;
        void onEvent(const Event& event) override;
        void onApplied(const AppliedTick& applied) override;
        void onState(const State& state) override;
        void onMeasurements(const Measurements& more) override;

        Seat own{};
        std::deque<Kart> lap;
        Tick lapEnd;
        std::vector<ChatLine> chat;
        Events events;
        std::vector<Command> rewoundHits;
        Measurements measurements;
        BitsTally bits;
        std::optional<Time> firstState;
        Time lastState{};
    };

    std::string m_password;
    QUrl m_address;
    Inbox m_inbox;
    Recorder m_recorder;
    TraceLog m_log{kHistoryTicks};
    NetworkThread m_network; // after all that its players use, so that it stops first
    OnlinePlayer& m_player;
    std::vector<OnlinePlayer*> m_botClients;
    std::shared_ptr<ArenaCache> m_botArenaCache = std::make_shared<ArenaCache>();
    std::optional<Time> m_lastUpdate;
};

} // namespace kb
