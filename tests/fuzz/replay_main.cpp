// A target without libFuzzer. It tries the files that it is given, or else checks that its seeds
// still get past the parser, so that no change of format leaves a fuzzer outside unnoticed.

#include "shell/files.h"
#include "target.h"

using namespace kb;

int main(int argc, char** argv)
{
    for (const char* path : std::span(argv, argc).subspan(1)) {
        const bool accepted = tryInput(bytesOf(readFile(path, kMaxRecordingBytes)));
        std::cout << path << (accepted ? ": accepted\n" : ": refused\n");
    }
    if (argc > 1) {
        return 0;
    }
    int number = 0;
    for (const Bytes& seed : seedInputs()) {
        std::cerr << "seed " << ++number << ", of " << seed.size() << " bytes\n";
        expect(tryInput(seed), "the seed is accepted");
    }
    expect(number > 0, "there are seeds");
}
