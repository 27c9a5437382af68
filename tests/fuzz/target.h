// What each *_fuzz.cpp defines. libfuzzer_main.cpp and replay_main.cpp make programs of them.
#pragma once

#include "wire/bits.h"

#include <cstdlib>
#include <iostream>

namespace kb {

// True if the input got past the parser, into the code that uses what was parsed.
bool tryInput(ByteView input);

// Made by the project's own encoders and from its own files. Each must get past the parser.
std::vector<Bytes> seedInputs();

// A broken promise is a finding, as a crash is.
inline void expect(bool kept, const char* promise)
{
    if (!kept) {
        std::cerr << "not true: " << promise << '\n';
        std::abort();
    }
}

inline std::string_view textOf(ByteView bytes)
{
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Bytes bytesOf(std::string_view text)
{
    return {text.begin(), text.end()};
}

} // namespace kb
