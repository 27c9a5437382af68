// What the HUD shows, as typed properties for QML. Fades are timed here too: a QML animation would
// ask for frames of its own, between the pictures.
#pragma once

#include "app/hud/racer.h"
#include "app/hud/reset_prompt.h"
#include "app/hud/words.h"

namespace kb {

class Hud : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The arena view has one")
    Q_PROPERTY(QVariantList racers READ racers NOTIFY racersChanged)
    Q_PROPERTY(QVariantList news READ news CONSTANT)
    Q_PROPERTY(QVariantList chat READ chat CONSTANT)
    Q_PROPERTY(kb::Marker* firstFlag READ firstFlag CONSTANT)
    Q_PROPERTY(kb::Marker* secondFlag READ secondFlag CONSTANT)
    Q_PROPERTY(kb::Marker* lock READ lock CONSTANT) // on the kart that a missile would follow
    Q_PROPERTY(QString map MEMBER m_map NOTIFY mapChanged)

    Q_PROPERTY(int racerCount MEMBER m_racerCount NOTIFY boardChanged)
    Q_PROPERTY(int shortLines MEMBER m_shortLines NOTIFY boardChanged) // of the short board
    Q_PROPERTY(bool crowd READ isCrowded NOTIFY boardChanged)
    Q_PROPERTY(QStringList headings MEMBER m_headings NOTIFY roundChanged) // of the two figures
    Q_PROPERTY(bool teams MEMBER m_teams NOTIFY roundChanged)
    Q_PROPERTY(int firstScore MEMBER m_firstScore NOTIFY roundChanged)
    Q_PROPERTY(int secondScore MEMBER m_secondScore NOTIFY roundChanged)
    Q_PROPERTY(QString clock MEMBER m_clock NOTIFY roundChanged)
    Q_PROPERTY(bool results MEMBER m_results NOTIFY roundChanged)
    Q_PROPERTY(QString count MEMBER m_count NOTIFY roundChanged) // on the grid
    Q_PROPERTY(int ping MEMBER m_ping NOTIFY roundChanged)       // ms; -1 in a recording
    Q_PROPERTY(QString headline MEMBER m_headline NOTIFY roundChanged)
    Q_PROPERTY(QColor headlineColour MEMBER m_headlineColour NOTIFY roundChanged)
    Q_PROPERTY(QString detail MEMBER m_detail NOTIFY roundChanged)
    Q_PROPERTY(QString advice MEMBER m_advice NOTIFY roundChanged)

    Q_PROPERTY(bool driving MEMBER m_driving NOTIFY kartChanged)
    Q_PROPERTY(int health MEMBER m_health NOTIFY kartChanged)
    Q_PROPERTY(double healthShare MEMBER m_healthShare NOTIFY kartChanged)
    Q_PROPERTY(bool itemsAreOn MEMBER m_itemsAreOn NOTIFY kartChanged)
    Q_PROPERTY(QString itemIcon MEMBER m_itemIcon NOTIFY kartChanged)
    Q_PROPERTY(QString itemName MEMBER m_itemName NOTIFY kartChanged)
    Q_PROPERTY(bool hunted MEMBER m_hunted NOTIFY kartChanged) // by a missile
    Q_PROPERTY(QStringList controls MEMBER m_controls NOTIFY hintsChanged)
    Q_PROPERTY(QString menuKey MEMBER m_menuKey NOTIFY hintsChanged)
    Q_PROPERTY(bool showsCard MEMBER m_showsCard NOTIFY hintsChanged)

    Q_PROPERTY(int frame MEMBER m_frame NOTIFY moved)            // counts only the first hundred
    Q_PROPERTY(QPointF aim MEMBER m_aim NOTIFY moved)            // as shares of the view
    Q_PROPERTY(double hitMarker MEMBER m_hitMarker NOTIFY moved) // from 1 to 0
    Q_PROPERTY(double hurtFlash MEMBER m_hurtFlash NOTIFY moved)
    Q_PROPERTY(double hurtBearing MEMBER m_hurtBearing NOTIFY moved) // degrees to the right
    Q_PROPERTY(double missileBearing MEMBER m_missileBearing NOTIFY moved)

public:
    void show(const Picture& picture, const Hints& hints, const Lens& lens);

    const std::shared_ptr<const Arena>& arena() const { return m_arena; }
    bool isCrowded() const { return m_shortLines < m_racerCount; }
    QVariantList racers();
    QVariantList news() { return m_news.lines(); }
    QVariantList chat() { return m_chat.lines(); }
    Marker* firstFlag() { return &m_flags[FirstTeam]; }
    Marker* secondFlag() { return &m_flags[SecondTeam]; }
    Marker* lock() { return &m_lock; }

signals:
    void racersChanged();
    void boardChanged();
    void mapChanged();
    void roundChanged();
    void kartChanged();
    void hintsChanged();
    void moved();

private:
    void takeEvents(const Picture& picture, const Hints& hints);
    void showRacers(const Picture& picture, const Lens& lens);
    void showRound(const Picture& picture, const Hints& hints);
    void showKart(const Picture& picture, const Lens& lens);
    void showMarkers(const Picture& picture, const Lens& lens);

    // Each has items in the scene, so only a large room makes more.
    std::deque<Racer> m_racers{kUsualMostKarts + kSpectatorSeats};
    PlayerLabels m_labels;
    ResetPrompt m_resetPrompt;
    Ticker m_news{4, Time(5)};
    Ticker m_chat{6, Time(10)};
    std::array<Marker, 2> m_flags;
    Marker m_lock;
    std::shared_ptr<const Arena> m_arena;
    QString m_map;
    int m_mapsMade = 0;

    int m_racerCount = 0;
    int m_shortLines = 0;
    QStringList m_headings{"", ""};
    bool m_teams = false;
    int m_firstScore = 0;
    int m_secondScore = 0;
    QString m_clock;
    bool m_results = false;
    QString m_count;
    Time m_sinceCount = Time::max();
    int m_ping = -1;
    Time m_sincePing{};
    QString m_headline;
    QColor m_headlineColour;
    QString m_detail;
    QString m_advice;

    bool m_driving = false;
    int m_health = 0;
    double m_healthShare = 0;
    bool m_itemsAreOn = true;
    QString m_itemIcon;
    QString m_itemName;
    bool m_hunted = false;
    QStringList m_controls;
    QString m_menuKey;
    bool m_showsCard = false;

    int m_frame = 0;
    QPointF m_aim;
    double m_hitMarker = 0;
    double m_hurtFlash = 0;
    double m_hurtBearing = 0;
    double m_missileBearing = 0;
    Vec3 m_hurtFrom;
    std::optional<Event> m_wreck;
};

} // namespace kb
