#include "app/match/playback.h"

namespace kb {
namespace {

constexpr Time kLongestFrame{0.25};

void drawFrom(const Stretch& stretch, Moment time, Picture& picture)
{
    const Bracket bracket = bracketIn(stretch.worlds, time);
    picture.frame = {time, {}, {}};
    for (Seat seat{}; seat < bracket.before.endSeat(); ++seat) {
        picture.frame.karts.push_back(bracket.kart(seat));
        bracket.addShots(seat, Shots::Bullets, picture.frame.shots);
        bracket.addShots(seat, Shots::Others, picture.frame.shots);
    }
    picture.confirmed = bracket.before;
    picture.arena = stretch.arena;
    picture.roster = stretch.roster;
    picture.tuning = tuningsOf(stretch).at(time.tick);
    picture.setCountdown(picture.confirmed.round);
}

void addHappenings(const Stretch& stretch, Tick after, Tick upTo, Picture& picture)
{
    const auto isDue = [&](Tick tick) { return tick > after && tick <= upTo; };
    std::ranges::copy_if(stretch.events, std::back_inserter(picture.events), isDue, &Event::tick);
    for (const AppliedTick& applied : stretch.applied) {
        for (const Command& command : applied.commands) {
            if (isDue(applied.tick) && command.kind == Command::Kind::BulletHit) {
                picture.rewoundHits.push_back(command);
            }
        }
    }
}

} // namespace

Playback::Playback(std::unique_ptr<Recording> recording)
    : followed(recording->ownSeat()),
      m_recording(std::move(recording)),
      m_log(m_recording->readErrors()),
      m_position{m_recording->first()}
{}

void Playback::seek(Tick tick)
{
    m_position = {std::clamp(tick, m_recording->first(), m_recording->last())};
    m_examined.reset();
}

void Playback::setPlaying(bool playing)
{
    if (playing) {
        seek(position() == m_recording->last() ? m_recording->first() : position());
    }
    m_playing = playing;
}

void Playback::examine(const Correction& correction)
{
    seek(correction.tick);
    m_playing = false;
    followed = correction.cause == Cause::Desync ? correction.other : correction.seat;
    m_examined = correction;
}

void Playback::update(Picture& picture, Time now)
{
    const Time passed =
        std::min(now - std::exchange(m_lastUpdate, now).value_or(now), kLongestFrame);
    const Tick before = position();
    picture = {.followed = followed < m_recording->seats() ? followed : NoSeat,
               .elapsed = m_playing ? passed * speed : Time{},
               .examined = m_examined};
    m_position = m_position + picture.elapsed / kTickTime;
    if (position() >= m_recording->last()) {
        m_position = {m_recording->last()};
        m_playing = false;
    }

    // The frame may have crossed from one stretch into the next.
    const Stretch& leaving = m_recording->stretchAt(before);
    const Tick border = std::min(leaving.worlds.back().tick, position());
    addHappenings(leaving, before, border, picture);
    const Stretch& stretch = m_recording->stretchAt(position());
    addHappenings(stretch, border, position(), picture);
    drawFrom(stretch, m_position, picture);
}

} // namespace kb
