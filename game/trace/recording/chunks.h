// The outside of a recording: a signature, a format version, and checked, compressed chunks.
// docs/recordings.md has the layout.
#pragma once

#include "trace/recording/tables.h"

namespace kb {

inline constexpr uint32_t kRecordingFormat = 3;
inline constexpr size_t kMaxRecordingBytes = size_t{1} << 30U;

struct Chunk {
    enum Kind : uint32_t { Setting = 1, Stretch = 2, Errors = 3, End = 4 };

    Kind kind = End;
    Tick first;
    Tick last;
    uint32_t fullSize = 0;
    ByteView packed;

    std::optional<Tables> unpack() const;
};

void appendSignature(Bytes& file);
void appendChunk(Bytes& file, Chunk::Kind kind, Tick first, Tick last, const Tables& tables);

// The whole chunks of a file; the last is no End if it was cut short. Throws InputError if the file
// is foreign, newer or damaged.
std::vector<Chunk> splitChunks(ByteView file, const std::string& fileName);

} // namespace kb
