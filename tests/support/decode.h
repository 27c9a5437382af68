// One message at a time, as a value to keep. None if it is malformed.
#pragma once

#include "wire/messages.h"

namespace kb {

template <class Message>
std::optional<Message> decodeOne(ByteView bytes)
{
    Decoder<Message> decoder;
    Message* message = decoder.decode(bytes);
    return message ? std::optional(std::move(*message)) : std::nullopt;
}

inline std::optional<ClientMessage> decodeClientMessage(ByteView bytes)
{
    return decodeOne<ClientMessage>(bytes);
}

inline std::optional<ServerMessage> decodeServerMessage(ByteView bytes)
{
    return decodeOne<ServerMessage>(bytes);
}

} // namespace kb
