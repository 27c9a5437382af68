// A preset is read, and rewritten in place with other values.

#include "shell/files.h"
#include "support/sandbox.h"
#include "target.h"
#include "tuning/input_error.h"
#include "tuning/preset.h"

namespace kb {

bool tryInput(ByteView input)
{
    const std::string_view text = textOf(input);
    Tuning tuning;
    try {
        tuning = readPreset(text, "preset");
    } catch (const InputError&) {
        return false;
    }
    expect(rewritePreset(text, tuning, "preset") == text, "the same values change no text");

    Random random{uint32_t(input.size())};
    const Tuning other = randomTuning(random);
    for (size_t index = 0; index < kParameters.size(); ++index) {
        tuning.values[index] = random.chance(0.2F) ? other.values[index] : tuning.values[index];
    }
    expect(readPreset(rewritePreset(text, tuning, "preset"), "preset") == tuning,
           "what is written is read back");
    expect(readPreset(withCommentsOf(text, kBlankPreset), "preset") == Tuning{},
           "comments carry no values");
    return true;
}

std::vector<Bytes> seedInputs()
{
    // TOML's other ways to write a table, and a byte order mark.
    std::vector<Bytes> seeds{bytesOf("\xef\xbb\xbf"
                                     "tyres.grip = 2\r\nengine = { force = 2_000 }\r\n"),
                             bytesOf("'tyres.grip' = 2e0\nengine = {}\n")};
    for (const QString& name : builtInPresets()) {
        seeds.push_back(bytesOf(readFile(presetPath(name), kMaxPresetBytes)));
    }
    return seeds;
}

} // namespace kb
