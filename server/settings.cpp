#include "server/settings.h"

#include "server/log.h"
#include "server/setting_source.h"
#include "shell/address.h"
#include "shell/files.h"
#include "shell/match_options.h"
#include "shell/text.h"

#include <QRegularExpression>
#include <QThread>

namespace kb {
namespace {

constexpr int kMostThreads = 256;
constexpr int kRedisPort = 6379;

// Gives their names.
QStringList addSettings(CommandLine& line)
{
    QStringList names{"mode", "inspect", "no-udp"};
    const auto add = [&](const QString& name, const QString& value, const QString& help,
                         const QVariant& standard = {}) {
        line.addOption(name, value, help, standard.toString());
        names << name;
    };
    const ServerSettings standard;
    add("listen", "ADDRESS,...", "Where to listen; :: is every address, IPv4 and IPv6.",
        standard.listen.first());
    add("port", "N", "The port; 0 picks a free one.", kStandardPort);
    add("threads", "N", "How many threads run rooms.",
        std::min(QThread::idealThreadCount(), kMostThreads));
    add("certificate", "FILE", "A PEM certificate chain, to serve wss://. SIGHUP rereads it.");
    add("key", "FILE", "Its private key, unless that is in the same file.");
    add("udp-port", "N", "The first UDP port; each thread takes the next. Default: as --port.");
    add("udp-listen", "ADDRESS,...", "Where to listen for UDP. Default: as --listen.");
    add("udp-host", "NAME", "Where clients are to send UDP. Default: where their WebSocket went.");
    line.addFlag("no-udp", "Offer no UDP lane.");
    add("trusted-proxies", "ADDRESS[/BITS],...", "Proxies whose X-Forwarded-For is believed.");
    add("arena", "NAME|FILE", "The first arena of public rooms.", kStandardArena);
    addModeOption(line, "The rules of public rooms.");
    add("tuning", "NAME|FILE", "A preset for public rooms.");
    line.addFlag("inspect", "Let players in public rooms see everyone's past inputs and errors.");
    add("grace", "S", "How long a dropped player's seat is kept.",
        standard.lobby.graceTicks / kTickRate);
    add("drain", "S", "How long rounds may go on after SIGTERM.", standard.drainTime.count());
    add("name", "TEXT", "In a fleet: up to three letters or digits that begin its room codes.");
    add("redis", "URL", "In a fleet: redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE].");
    add("max-rooms", "N", "The most rooms.", standard.limits.rooms);
    add("max-connections", "N", "The most connections.", standard.limits.connections);
    add("max-per-address", "N", "The most connections from one address, loopback aside.",
        standard.limits.connectionsPerAddress);
    add("max-guesses", "N", "The most wrong codes and passwords from one address at once.",
        standard.limits.guesses);
    add("handshake", "S", "How long a connection may take to open.",
        standard.limits.handshake.count());
    add("room-budget", "MS", "How much of each tick a private room may keep taking.", 4);
    add("log", "CATEGORY,...", "What to log: server, fleet, refusals, rooms, connections.",
        "server,fleet,refusals");
    return names;
}

std::string readName(const SettingSource& source)
{
    const QString name = source.text("name").toUpper();
    if (name.size() > qsizetype(kLongestServerName) || !isRoomCode(name.toStdString())) {
        source.fail("name", "must be up to three letters or digits, not '" + name + "'");
    }
    return name.toStdString();
}

// The complaint does not quote it, as it may hold a password.
QUrl readRedis(const SettingSource& source)
{
    const QString text = source.text("redis");
    if (text.isEmpty()) {
        return {};
    }
    QUrl url(text.contains("://") ? text : "redis://" + text);
    if (!url.isValid() || url.scheme() != "redis" || url.host().isEmpty() ||
        !QRegularExpression("^(/\\d*)?$").match(url.path()).hasMatch()) {
        source.fail("redis", "must be redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]");
    }
    if (source.text("name").isEmpty()) {
        source.fail("redis", "needs a name for this server, which the fleet knows its rooms by");
    }
    url.setPort(url.port(kRedisPort));
    return url;
}

QString readUdpHost(const SettingSource& source)
{
    const QString text = source.text("udp-host");
    QUrl url;
    url.setHost(text);
    if (!text.isEmpty() && (url.host().isEmpty() || text.size() > qsizetype(kMaxNameBytes))) {
        source.fail("udp-host",
                    "must be a host's name or address, with no port, not '" + text + "'");
    }
    return url.host(QUrl::FullyEncoded).left(kMaxNameBytes);
}

QList<Subnet> readProxies(const SettingSource& source)
{
    QList<Subnet> subnets;
    for (const QString& text : source.list("trusted-proxies")) {
        subnets << QHostAddress::parseSubnet(QString(text).remove('[').remove(']'));
        if (subnets.last().first.isNull()) {
            source.fail("trusted-proxies",
                        "must be addresses, such as 10.0.0.1 or 10.0.0.0/24, not '" + text + "'");
        }
    }
    return subnets;
}

QStringList readLog(const SettingSource& source)
{
    const QStringList categories = source.list("log");
    for (const QString& category : categories) {
        if (std::ranges::count(kLogCategories, category.toStdString()) == 0) {
            source.fail("log", "has no category '" + category + "'. See --help.");
        }
    }
    return categories;
}

LobbySettings readLobby(const SettingSource& source, bool oneRoom)
{
    const QString tuning = source.path("tuning", builtInPresets());
    const QString arena = source.path("arena", builtInArenas());
    if (arena.isEmpty()) {
        source.fail("arena", "needs an arena's name or file");
    }
    const std::vector arenas = loadBattleArenas();
    return {.arena = arena == kStandardArena ? arenas.front() : loadArena(arena),
            .tuning = tuning.isEmpty() ? Tuning{} : loadTuning(tuning),
            .arenas = arenas,
            .mode = Mode(source.choice("mode", modeKeys())),
            .inspectPublicRooms = source.flag("inspect"),
            .graceTicks = ticksIn(float(source.number("grace", 0, 3600))),
            .oneRoom = oneRoom,
            .roomBudget = fromMilliseconds(source.number("room-budget", 0.001, 1000)),
            .shard = {readName(source)}};
}

} // namespace

ServerSettings readServerSettings(const QStringList& arguments)
{
    CommandLine line(
        "Serves KartBattle rooms. Players join ws://ADDRESS:PORT for quick play, /new for a room "
        "of their own, or /room/CODE.");
    line.addOption("config", "FILE",
                   "A TOML file of these settings, with _ for - in their names. Flags win.");
    const QStringList names = addSettings(line);
    line.addFlag("one-room",
                 "Serve the first room made and stop with it, as a player's own server does.");
    line.parse(arguments, 0, 0);

    const SettingSource source(line, line.text("config"), names);
    if (source.list("listen").isEmpty()) {
        source.fail("listen", "needs an address");
    }
    if (!source.text("key").isEmpty() && source.text("certificate").isEmpty()) {
        source.fail("key", "needs a certificate too");
    }
    const bool oneRoom = line.has("one-room");
    return {.lobby = readLobby(source, oneRoom),
            .listen = source.list("listen"),
            .port = quint16(source.integer("port", 0, 65535)),
            .threads = oneRoom ? 1 : source.integer("threads", 1, kMostThreads),
            .certificate = source.path("certificate"),
            .key = source.path("key"),
            .udp = !source.flag("no-udp"),
            .udpListen = source.list("udp-listen"),
            .udpPort = source.has("udp-port")
                           ? std::optional(source.integer("udp-port", 0, 65535 - kMostThreads))
                           : std::nullopt,
            .udpHost = readUdpHost(source),
            .trustedProxies = readProxies(source),
            .limits = {.rooms = source.integer("max-rooms", 1, 1'000'000),
                       .connections = source.integer("max-connections", 1, 1'000'000),
                       .connectionsPerAddress = source.integer("max-per-address", 1, 1'000'000),
                       .guesses = source.integer("max-guesses", 1, 1'000'000),
                       .handshake = Time(source.number("handshake", 0.1, 60))},
            .drainTime = Time(oneRoom ? 0 : source.number("drain", 0, 86400)),
            .redis = readRedis(source),
            .log = oneRoom && !source.has("log") ? QStringList() : readLog(source)};
}

} // namespace kb
