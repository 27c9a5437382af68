#include "bots/bot.h"
#include "lab/commands.h"
#include "lab/output.h"
#include "shell/address.h"
#include "shell/certificates.h"
#include "shell/files.h"
#include "shell/match_options.h"
#include "shell/signals.h"
#include "shell/socket_player.h"
#include "shell/steady_clock.h"
#include "shell/text.h"

#include <QCoreApplication>
#include <QEventLoop>
#include <QTimer>

#include <thread>

namespace kb {
namespace {

// Qt looks at every socket whenever one wakes it, so the swarm wakes only so often.
constexpr Time kShortestRest{0.001};
constexpr Time kRestPerPlayer{0.000'01};

class Swarm {
public:
    Swarm(QUrl server, PlayerSetup setup) : m_server(std::move(server)), m_setup(std::move(setup))
    {}

    ~Swarm()
    {
        for (const auto& player : m_players) {
            player->player().leave(steadyNow());
        }
        m_players.clear();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    // False, with the reason said, if someone could not be seated.
    bool fill(int rooms, int karts)
    {
        for (int room = 0; room < rooms; ++room) {
            add("/new");
        }
        if (!waitUntilSeated()) {
            return false;
        }
        for (int room = 0; room < rooms; ++room) {
            for (int kart = 1; kart < karts; ++kart) {
                add("/room/" + toQt(standingOf(*m_players[room]).roomCode));
            }
        }
        return waitUntilSeated();
    }

    // Gives the time played, which a signal or the end of every match cuts short.
    Time play(Time span)
    {
        for (const auto& player : m_players) {
            player->player().client().resetTally();
        }
        const Time start = steadyNow();
        runUntil([&] {
            showProgress((steadyNow() - start).count(), span.count());
            return steadyNow() - start >= span ||
                   std::ranges::all_of(m_players, [](const auto& each) { return hasEnded(*each); });
        });
        sayWhyOneEnded();
        return steadyNow() - start;
    }

    Tally tally() const
    {
        Tally total{.clients = 0};
        for (const auto& player : m_players) {
            total.merge(player->player().client().tally());
        }
        return total;
    }

private:
    // False if a signal came before the condition held.
    bool runUntil(const std::function<bool()>& condition)
    {
        bool met = false;
        QEventLoop loop;
        QTimer pass;
        pass.callOnTimeout([&] {
            const Time start = steadyNow();
            for (const auto& player : m_players) {
                if (player->nextDue() <= steadyNow()) {
                    player->advance();
                }
            }
            met = condition();
            if (met) {
                loop.quit();
            }
            const Time rest = std::max(kShortestRest, kRestPerPlayer * double(m_players.size()));
            std::this_thread::sleep_for(start + rest - steadyNow());
        });
        pass.start(0);
        loop.exec();
        return met;
    }

    static const Standing& standingOf(SocketPlayer& player)
    {
        return player.player().client().standing();
    }
    static bool hasEnded(SocketPlayer& player)
    {
        return standingOf(player).status == Status::Ended;
    }

    void add(const QString& path)
    {
        QUrl address = m_server;
        address.setPath(path);
        ++m_setup.seed;
        m_players.push_back(
            std::make_unique<SocketPlayer>(address, m_setup, std::make_shared<Bot>(m_setup.seed)));
    }

    bool waitUntilSeated()
    {
        const auto isSettled = [](const auto& player) {
            return hasEnded(*player) || player->player().client().replica();
        };
        return runUntil([&] { return std::ranges::all_of(m_players, isSettled); }) &&
               !sayWhyOneEnded();
    }

    bool sayWhyOneEnded() const
    {
        const auto ended =
            std::ranges::find_if(m_players, [](const auto& each) { return hasEnded(*each); });
        if (ended != m_players.end()) {
            std::cerr << "kartbattle-lab: " << oneLine(standingOf(**ended).explanation) << '\n';
        }
        return ended != m_players.end();
    }

    QUrl m_server;
    PlayerSetup m_setup;
    std::vector<std::unique_ptr<SocketPlayer>> m_players;
};

} // namespace

int runSwarm(const QStringList& arguments)
{
    CommandLine line(
        "Fills rooms of its own on a real server with bot clients. Exits with 1 if one is not "
        "seated, loses its seat or finds a desync.");
    line.addArgument("swarm", "This command.");
    line.addArgument("URL", "The server, such as ws://127.0.0.1:7460.");
    line.addOption("rooms", "N", "How many rooms.", "1");
    line.addOption("karts", "N", "How many karts in each.", "6");
    line.addOption("seconds", "S", "How long to play, once all are seated.", "30");
    line.addOption("name", "TEXT", "The bots' name.", "Swarm");
    line.addOption("link", "LINK", "A modelled network in front of each socket, as for match.");
    addTransportOption(line);
    addAuthorityOption(line);
    line.addFlag("inspect", "Ask for the inspection feed, which names the field of a desync.");
    addJsonFlag(line);
    line.parse(arguments, 2, 2);

    if (line.has("ca")) {
        trustAuthority(line.text("ca"));
    }
    raiseDescriptorLimit();
    const int rooms = int(line.integer("rooms", 1, 1000));
    const int karts = int(line.integer("karts", 1, kMaxKarts));
    RoomSetup room{karts, 0};
    room.arena = needsCrowdArena(karts) ? loadArena(kCrowdArena)->source : "";
    const Time span(line.number("seconds", 0.1, 86400));
    Swarm swarm(
        parseAddress(line.arguments()[1]),
        {{.name = line.text("name").toStdString(), .setup = room},
         {.inspect = {.ticks = line.has("inspect")}, .transport = readTransportOption(line)},
         line.has("link") ? loadLink(line.text("link")) : LinkProfile{}});
    quitOnSignals();
    if (!swarm.fill(rooms, karts)) {
        return FoundFault;
    }
    std::cerr << "playing\n";
    const Time played = swarm.play(span);
    const Tally tally = swarm.tally();
    Report report = reportOf(tally, played.count(), karts);
    report.insert(report.begin() + 1, {"rooms", double(rooms)});
    printReport(line, report);
    return tally.desyncs > 0 || tally.lostSeats > 0 ? FoundFault : Fine;
}

} // namespace kb
