// A link's description is read, and packets cross it. The steps after the first are the trace files
// that it names.

#include "net/link/link.h"
#include "script.h"
#include "tuning/input_error.h"

namespace kb {
namespace {

void cross(const LinkProfile& profile, const LinkTrace* trace)
{
    Way way(1);
    Time last{};
    for (int packet = 0; packet < 32; ++packet) {
        const Time sent = kTickTime * packet * packet;
        const Time arrival = way.arrival(sent, size_t(packet) * 100, profile, trace);
        expect(arrival >= last, "packets keep their order");
        expect(arrival >= sent - Time(1e-9), "no packet arrives before it is sent");
        last = arrival;
    }
}

} // namespace

bool tryInput(ByteView input)
{
    std::vector<Step> steps = stepsOf(input, 3);
    steps.resize(3);
    LinkProfile profile;
    try {
        profile = parseLink(textOf(steps[0].rest), [&](const std::string& name) {
            return std::string(textOf(steps[name == "a" ? 1 : 2].rest));
        });
    } catch (const InputError&) {
        return false;
    }
    cross(profile, profile.up.get());
    cross(profile, profile.down.get());
    return true;
}

std::vector<Bytes> seedInputs()
{
    std::vector<Bytes> seeds(1);
    for (const char* step : {"rtt=80ms, jitter=5.5,loss=1%,up=a,down=b", "0\n0\n7\n", "12\r\n90"}) {
        appendStep(seeds[0], bytesOf(step));
    }
    for (const NamedLink& link : kNamedLinks) {
        seeds.push_back(bytesOf(link.name));
    }
    return seeds;
}

} // namespace kb
