// A whole server: it sends each new connection to the worker that has its room, and winds down.
#pragma once

#include "server/fleet.h"
#include "server/listener.h"
#include "server/worker.h"

namespace kb {

class Server : public QObject {
public:
    // Throws InputError. Ends the event loop when it has stopped.
    explicit Server(ServerSettings settings);
    ~Server() override;

    Listener& listener() { return *m_listener; }

    // Opens no more rooms, and stops when the rounds are over or the time is up.
    void drain();
    // Tells every player that the match has ended.
    void stop();
    bool isDraining() const { return m_commons.metrics.draining; }

private:
    // A value that lives on a thread of its own.
    template <class Resident>
    struct Quarters {
        explicit Quarters(const QString& name) : thread(name) {}
        void vacate()
        {
            thread.post([this] { resident.reset(); });
            thread.finish();
        }

        std::unique_ptr<Resident> resident;
        MailThread thread;
    };

    void dispatch(Arrival arrival);
    size_t workerFor(Arrival& arrival);
    size_t workerForQuickPlay(Arrival& arrival);
    size_t leastLoadedWorker() const;
    void tellWorkers(void (Worker::*order)());
    void keepHouse();

    Commons m_commons;
    std::unique_ptr<Listener> m_listener;
    std::deque<Quarters<Worker>> m_workers;
    std::optional<Quarters<Fleet>> m_fleet;
    QTimer m_housekeeping;
    QTimer m_sweeping;
    std::optional<Time> m_stopIfEmptyAt;
    bool m_stopping = false;
    size_t m_quickPlayWorker = 0;
    Time m_lastQuickPlay{};
};

} // namespace kb
