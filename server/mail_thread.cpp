#include "server/mail_thread.h"

#include <QEventLoop>
#include <QSocketNotifier>

#include <sys/eventfd.h>
#include <unistd.h>

namespace kb {

MailThread::MailThread(const QString& name)
    : m_wakeUp(eventfd(0, EFD_CLOEXEC)),
      m_thread(&MailThread::run, this)
{
    pthread_setname_np(m_thread.native_handle(), qPrintable(name));
}

MailThread::~MailThread()
{
    finish();
    close(m_wakeUp);
}

void MailThread::post(std::function<void()> work)
{
    const std::scoped_lock lock(m_mutex);
    if (!m_finished) {
        m_mail.push_back(std::move(work));
        eventfd_write(m_wakeUp, 1);
    }
}

void MailThread::finish()
{
    {
        const std::scoped_lock lock(m_mutex);
        m_finished = true;
        eventfd_write(m_wakeUp, 1);
    }
    if (m_thread.joinable()) {
        m_thread.join();
    }
}

void MailThread::run()
{
    QEventLoop loop;
    const QSocketNotifier notifier(m_wakeUp, QSocketNotifier::Read);
    QObject::connect(&notifier, &QSocketNotifier::activated, &notifier, [&] {
        std::unique_lock lock(m_mutex);
        eventfd_t count = 0;
        eventfd_read(m_wakeUp, &count);
        const std::vector mail = std::exchange(m_mail, {});
        const bool finished = m_finished;
        lock.unlock();
        for (const std::function<void()>& work : mail) {
            work();
        }
        if (finished) {
            loop.quit();
        }
    });
    loop.exec();
}

} // namespace kb
