#include "server/directory.h"

#include "wire/messages.h"

#include <QJsonObject>

namespace kb {
namespace {

bool isBetter(const Listing& one, const Listing& other)
{
    return std::tie(one.open, one.players) > std::tie(other.open, other.players);
}

} // namespace

QJsonArray toJson(const Listings& listings)
{
    QJsonArray array;
    for (const Listing& room : listings) {
        array.append(QJsonObject{{"code", QString::fromStdString(room.code)},
                                 {"players", room.players},
                                 {"seats", room.seats},
                                 {"open", room.open},
                                 {"mode", QString::fromStdString(room.mode)},
                                 {"arena", QString::fromStdString(room.arena)}});
    }
    return array;
}

Listings listingsFrom(const QJsonArray& array)
{
    Listings listings;
    for (const QJsonValue entry : array) {
        const auto text = [&](const char* key) { return entry[key].toString().toStdString(); };
        if (const std::string code = text("code"); !code.empty() && isRoomCode(code)) {
            listings.push_back({code, entry["players"].toInt(), entry["seats"].toInt(),
                                entry["open"].toBool(), text("mode"), text("arena")});
        }
    }
    return listings;
}

void Directory::setOwn(size_t worker, Listings listings)
{
    const std::scoped_lock lock(m_mutex);
    m_own[worker].swap(listings);
}

void Directory::setOthers(Listings listings)
{
    const std::scoped_lock lock(m_mutex);
    m_others.swap(listings);
}

Listings Directory::own(size_t most) const
{
    return best(most, true);
}

Listings Directory::all(size_t most) const
{
    return best(most, false);
}

Listings Directory::best(size_t most, bool ownOnly) const
{
    Listings listings;
    {
        const std::scoped_lock lock(m_mutex);
        for (const Listings& each : m_own) {
            listings.insert(listings.end(), each.begin(), each.end());
        }
        listings.insert(listings.end(), m_others.begin(),
                        ownOnly ? m_others.begin() : m_others.end());
    }
    std::ranges::stable_sort(listings, isBetter);
    listings.resize(std::min(listings.size(), most));
    return listings;
}

std::optional<Directory::Choice> Directory::forQuickPlay(bool ownOnly) const
{
    const std::scoped_lock lock(m_mutex);
    const Listing* chosen = nullptr;
    std::optional<Choice> choice;
    const auto consider = [&](const Listings& listings, bool isOwn) {
        for (const Listing& room : listings) {
            if (room.open && (!chosen || isBetter(room, *chosen))) {
                chosen = &room;
                choice = {room.code, isOwn};
            }
        }
    };
    for (const Listings& each : m_own) {
        consider(each, true);
    }
    if (!ownOnly) {
        consider(m_others, false);
    }
    return choice;
}

} // namespace kb
