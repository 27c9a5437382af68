// A thread with an event loop, which runs what other threads post to it, in order.
#pragma once

#include <QString>

#include <functional>
#include <mutex>
#include <thread>

namespace kb {

// QThread and queued calls would do, but ThreadSanitizer cannot see their locks, and so could check
// nothing that passes between our threads.
class MailThread {
public:
    explicit MailThread(const QString& name);
    ~MailThread();

    void post(std::function<void()> work);
    // After what has been posted. What is posted later never runs.
    void finish();

private:
    void run();

    int m_wakeUp;
    std::mutex m_mutex;
    std::vector<std::function<void()>> m_mail;
    bool m_finished = false;
    std::thread m_thread;
};

} // namespace kb
