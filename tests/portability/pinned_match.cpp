// Plays the match whose hash lab_match_test pins, or verifies another build's recording of it.

#include "trace/lab_match.h"
#include "trace/recording/recorder.h"
#include "trace/recording/recording.h"

#include <fstream>
#include <iostream>

using namespace kb;

namespace {

template <class Content>
Content contentOf(const char* path)
{
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator(file), {}};
}

LabMatchSetup pinnedSetup(const char* arena)
{
    return {.arena = readArena(contentOf<std::string>(arena), arena),
            .seed = 1,
            .link = parseLink("home", {})};
}

void printHash(const char* arena)
{
    LabMatch match(pinnedSetup(arena));
    match.play(Time(120));
    const Report report = match.report();
    std::cout << std::get<std::string>(
        std::ranges::find(report, "world_hash", &Figure::key)->value);
}

void record(const char* arena)
{
    Recorder recorder(std::nullopt);
    LabMatchSetup setup = pinnedSetup(arena);
    setup.watcher = &recorder;
    LabMatch(setup).play(Time(120));
    std::ranges::copy(recorder.file(), std::ostreambuf_iterator(std::cout));
}

void verify(const char* path)
{
    const Recording::Verdict verdict = Recording(contentOf<Bytes>(path), path).verify();
    std::cout << (verdict.desync || verdict.checkedTicks == 0 ? "differs" : "verified");
}

} // namespace

int main(int argc, char** argv)
{
    const std::string_view command = argc == 3 ? argv[1] : "";
    if (command == "hash") {
        printHash(argv[2]);
    } else if (command == "record") {
        record(argv[2]);
    } else if (command == "verify") {
        verify(argv[2]);
    } else {
        std::cerr << "Usage: pinned_match hash ARENA | record ARENA | verify RECORDING\n";
        return 2;
    }
    return 0;
}
