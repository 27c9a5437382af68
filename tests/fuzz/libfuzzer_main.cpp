// A target under libFuzzer.
//
// KB_FUZZ_SEEDS names a folder to write the seeds to first. With KB_FUZZ_DEEP=1, only inputs that
// get past the parser are bred from: the many ways to be refused otherwise crowd them out.

#include "mutator.h"
#include "shell/files.h"
#include "target.h"

#include <QDir>

using namespace kb;

namespace {

const bool kIsDeep = qEnvironmentVariableIntValue("KB_FUZZ_DEEP") == 1;
size_t acceptedCount = 0;

} // namespace

// NOLINTBEGIN(readability-identifier-naming)

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/)
{
    if (const QString folder = qEnvironmentVariable("KB_FUZZ_SEEDS"); !folder.isEmpty()) {
        QDir().mkpath(folder);
        int number = 0;
        for (const Bytes& seed : seedInputs()) {
            writeFile(folder + "/seed-" + QString::number(++number), seed);
        }
    }
    std::atexit([] { std::cerr << "stat::past_the_parser: " << acceptedCount << '\n'; });
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    const bool accepted = tryInput({data, size});
    acceptedCount += size_t(accepted);
    return accepted || !kIsDeep ? 0 : -1;
}

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t mostSize);

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t mostSize,
                                          unsigned seed)
{
    Random random{seed};
    if (&mutate == nullptr || size == 0 || random.chance(0.5F)) {
        return LLVMFuzzerMutate(data, size, mostSize);
    }
    std::string input(textOf({data, size}));
    mutate(input, random.next() % size, random);
    input.resize(std::min(input.size(), mostSize));
    std::ranges::copy(input, data);
    return input.size();
}

// NOLINTEND(readability-identifier-naming)
