// Decides what the window is showing: the title, a live match, or a recording. Panels ask it for
// what they display, and tell it what the user chose.
#pragma once

#include "app/match/arena_file.h"
#include "app/match/cockpit.h"
#include "app/match/feedback.h"
#include "app/match/live_match.h"
#include "app/match/local_server.h"
#include "app/match/meters.h"
#include "app/match/playback.h"
#include "app/match/showroom.h"
#include "app/match/spectator.h"
#include "app/settings/slot_store.h"
#include "app/view/arena_view.h"
#include "app/workbench/tuning_model.h"
#include "shell/match_options.h"

#include <QTimer>

namespace kb {

struct PlayOptions {
    MatchOptions match;
    int bots = 5;
    bool autopilot = false;
    bool skew = false;
    bool alwaysInspect = false;
    bool watch = false;
};

struct Plan {
    QUrl address;   // empty for a room of the player's own on a local server
    RoomSetup room; // if one is made; it takes the sliders' values
    QString password;
    bool openToNetwork = false;
    bool watch = false;
    int botPeers = 0; // clients of their own, as a relay has no world for its bots to see
    std::optional<SavedSlot> resumedSlot; // its room address replaces `address`
};

class Director : public QObject {
    Q_OBJECT

public:
    Director(ArenaView& view, Settings& preferences, PlayOptions options);
    ~Director() override;

    // Resumes the player slot that a killed app left in that room, if there is one.
    void enter(const Plan& plan);
    // The last plan again.
    void retryWith(const QString& password);
    // As the command line set it up.
    void play(const QUrl& address = {});
    // Alone on the proving ground, in a warm-up that has no end.
    void practise();
    void watch(std::unique_ptr<Recording> recording);
    void leave();
    // The arena behind the menus.
    void showOff(const QString& arena) { m_showroom.moveTo(arena); }

    // The player slot of an app that was killed, until its reconnect timeout. May be null.
    const SlotStore::Record* getSlotOffer() const;
    void resumeOfferedSlot();
    // The room of a slot that could not be resumed.
    void joinAsNewPlayer();
    // The room that this player hosted and left while others played on. May be null.
    const Plan* getReturnOffer() const;
    void returnToOfferedRoom();

    // These turn a live match into a recording of itself, until backToLive. The match goes on.
    void goTo(Tick tick, Seat seat);
    void examine(const Correction& correction);
    void backToLive();

    LiveMatch* live() { return m_live.get(); }
    Playback* playback() { return m_playback.get(); }
    const TraceLog* log() const;
    const Picture& picture() const { return m_picture; }

    // Of the match or the recording on show. Empty before there is anything to save.
    std::optional<Bytes> recording();

    // The address to give to others.
    QUrl invitation();
    // Whether quitting would end a match of other people's, on a server of this app's.
    bool hostsOthers();
    Devices& devices() { return m_cockpit.devices; }
    QSet<QString> muted; // by name

    TuningModel& tuning() { return m_tuning; }
    const ClientSettings& settings() const { return m_settings; }
    void changeSettings(const std::function<void(ClientSettings&)>& change);
    void setWatchingPlayers(bool watching);
    const LinkProfile& link() const { return m_options.match.link; }
    void setLink(const LinkProfile& link);

    // Of the running match, or else of the last one.
    Report report();
    bool foundFault();

signals:
    void sourceChanged();
    void pictured();
    // Of a file that is being worked on, and so in no box that would take the keys.
    void noticed(const QString& text, bool isProblem);
    void examined(const kb::Correction& correction);
    void problem(const QString& text);

private:
    static constexpr auto kSlotLostMessage =
        "Your old kart is no longer kept for you. You can join the room as a new player.";

    struct ReturnOffer {
        Plan plan; // has the password, which is never written to disk
        bool isOnLocalServer = false;
    };

    void connectToRoom(const Plan& plan);
    void showTitle(const QString& message = {});
    void drawPicture();
    void followLiveMatch(Picture& picture);
    void applyTuning();
    void takeEditedArena(const std::shared_ptr<const Arena>& edited);
    bool review();

    // director_rejoin.cpp
    void saveSlot();
    void closeSavedSlot();
    bool hasLostResumedSlot(const Standing& standing) const;
    void updateReturnOffer();
    const LocalServer* findLocalServer(const QUrl& address) const;

    ArenaView& m_view;
    Settings& m_preferences;
    PlayOptions m_options;
    ClientSettings m_settings;
    TuningModel m_tuning;
    Cockpit m_cockpit;
    Feedback m_feedback;
    Plan m_plan;
    std::list<LocalServer> m_servers;
    const LocalServer* m_localServer = nullptr; // the live match's, if it is one of m_servers
    SlotStore m_slotStore;
    QTimer m_slotSaveTimer;
    std::optional<SlotStore::Record> m_slotOffer;
    std::optional<ReturnOffer> m_returnOffer;
    Showroom m_showroom;
    ArenaFile m_arenaFile;
    Time m_lastPicture{};
    Spectator m_spectator;
    std::vector<ChatLine> m_notices;

    std::unique_ptr<LiveMatch> m_live;
    std::unique_ptr<Playback> m_playback;
    Picture m_picture;
    Picture m_livePicture; // while a recording of it is on show
    Tuning m_roomTuning;   // as last asked for

    FrameMeter m_frames;
    Report m_lastReport;
    bool m_lastFoundFault = false;
};

} // namespace kb
