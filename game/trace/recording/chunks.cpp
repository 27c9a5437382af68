#include "trace/recording/chunks.h"

#include "tuning/input_error.h"

#include <zlib.h>

namespace kb {
namespace {

constexpr std::string_view kSignature = "KARTBATL";
constexpr uint32_t kMaxChunkBytes = 4U << 20U;
constexpr size_t kWord = 4;

enum HeaderWord : uint8_t {
    KindWord,
    FirstWord,
    LastWord,
    FullSizeWord,
    PackedSizeWord,
    ContentSumWord,
    HeaderSumWord,
    HeaderWords
};

void putWord(Bytes& file, uint32_t word)
{
    for (unsigned shift = 0; shift < 32; shift += 8) {
        file.push_back(uint8_t(word >> shift));
    }
}

uint32_t wordAt(ByteView bytes, size_t index)
{
    uint32_t word = 0;
    BitReader(bytes.subspan(index * kWord)).bits(word, 32);
    return word;
}

uint32_t checksum(ByteView bytes)
{
    return uint32_t(crc32_z(0, bytes.data(), bytes.size()));
}

} // namespace

std::optional<Tables> Chunk::unpack() const
{
    Bytes full(fullSize);
    uLongf size = full.size();
    if (uncompress(full.data(), &size, packed.data(), packed.size()) != Z_OK ||
        size != full.size()) {
        return std::nullopt;
    }
    return Tables::fromBytes(full);
}

void appendSignature(Bytes& file)
{
    file.insert(file.end(), kSignature.begin(), kSignature.end());
    putWord(file, kRecordingFormat);
}

void appendChunk(Bytes& file, Chunk::Kind kind, Tick first, Tick last, const Tables& tables)
{
    const Bytes full = tables.toBytes();
    uLongf size = compressBound(full.size());
    Bytes packed(size);
    compress2(packed.data(), &size, full.data(), full.size(), Z_BEST_SPEED);
    packed.resize(size);

    const size_t start = file.size();
    for (const uint32_t word : {uint32_t(kind), first.count, last.count, uint32_t(full.size()),
                                uint32_t(size), checksum(packed)}) {
        putWord(file, word);
    }
    // The header has a sum of its own, so that a damaged length is not taken for a cut.
    putWord(file, checksum(ByteView(file).subspan(start)));
    file.insert(file.end(), packed.begin(), packed.end());
}

std::vector<Chunk> splitChunks(ByteView file, const std::string& fileName)
{
    if (file.size() < kSignature.size() + kWord ||
        !std::ranges::equal(file.first(kSignature.size()), kSignature)) {
        throw InputError(fileName + ": not a KartBattle recording");
    }
    ByteView rest = file.subspan(kSignature.size());
    if (const uint32_t format = wordAt(rest, 0); format < 1 || format > kRecordingFormat) {
        throw InputError(fileName + ": a recording of format " + std::to_string(format) +
                         "; this KartBattle reads up to format " +
                         std::to_string(kRecordingFormat));
    }
    rest = rest.subspan(kWord);

    std::vector<Chunk> chunks;
    while (rest.size() >= HeaderWords * kWord &&
           (chunks.empty() || chunks.back().kind != Chunk::End)) {
        const ByteView content = rest.subspan(HeaderWords * kWord);
        const uint32_t size = wordAt(rest, PackedSizeWord);
        const bool headerIsSound =
            checksum(rest.first(HeaderSumWord * kWord)) == wordAt(rest, HeaderSumWord) &&
            wordAt(rest, FullSizeWord) <= kMaxChunkBytes;
        if (headerIsSound && size > content.size()) {
            break;
        }
        if (!headerIsSound || checksum(content.first(size)) != wordAt(rest, ContentSumWord)) {
            throw InputError(fileName + ": damaged, in the chunk at byte " +
                             std::to_string(file.size() - rest.size()));
        }
        chunks.push_back({Chunk::Kind(wordAt(rest, KindWord)),
                          {wordAt(rest, FirstWord)},
                          {wordAt(rest, LastWord)},
                          wordAt(rest, FullSizeWord),
                          content.first(size)});
        rest = content.subspan(size);
    }
    return chunks;
}

} // namespace kb
