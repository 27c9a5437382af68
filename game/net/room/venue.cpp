#include "net/room/venue.h"

#include "tuning/input_error.h"

namespace kb {

ArenaReading ArenaReading::of(const std::string& text, const std::string& name)
{
    try {
        return {.arena = kb::readArena(text, name)};
    } catch (const InputError& error) {
        return {.complaint = error.what()};
    }
}

std::shared_ptr<const ArenaReading> Venue::readArena(const std::string& text,
                                                     const std::string& name)
{
    return std::make_shared<ArenaReading>(ArenaReading::of(text, name));
}

Parcel Venue::sendMessage(PeerId peer, const ServerMessage& message, Delivery wanted)
{
    encode(message, m_buffer);
    const Parcel parcel = Parcel::of(m_buffer.size(), wanted);
    send(peer, m_buffer, parcel.delivery);
    return parcel;
}

void Venue::dismiss(PeerId peer, Farewell::Reason reason, const std::string& text)
{
    sendMessage(peer, Farewell{reason, text});
    close(peer);
}

void Venue::refuse(PeerId peer, Refusal refusal, const std::string& text)
{
    noteRefusal(peer, refusal);
    dismiss(peer, Farewell::Reason::Refused, text);
}

} // namespace kb
