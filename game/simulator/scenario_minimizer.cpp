#include "simulator/scenario_minimizer.h"

#include <algorithm>

namespace kb {
namespace {

using Predicate = std::function<bool(const ScenarioDraft&)>;

// Tries to remove runs of elements, of `runLength` and then of half that, down to one.
template <class Element>
bool removeElements(ScenarioDraft& draft, std::vector<Element> ScenarioDraft::* list,
                    std::ptrdiff_t runLength, const Predicate& reproduces)
{
    const size_t initialSize = (draft.*list).size();
    for (; runLength > 0; runLength /= 2) {
        for (std::ptrdiff_t end = std::ssize(draft.*list); end > 0; end -= runLength) {
            ScenarioDraft candidate = draft;
            const auto begin = (candidate.*list).begin();
            (candidate.*list)
                .erase(begin + std::max<std::ptrdiff_t>(end - runLength, 0), begin + end);
            if (reproduces(candidate)) {
                draft = std::move(candidate);
            }
        }
    }
    return (draft.*list).size() < initialSize;
}

void shortenDuration(ScenarioDraft& draft, const Predicate& reproduces)
{
    ScenarioDraft candidate = draft;
    candidate.durationMs = (draft.events.empty() ? 0 : draft.events.back().timeMs) + 1000;
    for (; candidate.durationMs < draft.durationMs; candidate.durationMs += 2000) {
        if (reproduces(candidate)) {
            draft = candidate;
        }
    }
}

} // namespace

ScenarioDraft minimizeScenario(ScenarioDraft draft, const Predicate& reproduces)
{
    for (bool hasShrunk = true; hasShrunk;) {
        hasShrunk =
            removeElements(draft, &ScenarioDraft::events, std::ssize(draft.events), reproduces);
        shortenDuration(draft, reproduces);
        hasShrunk = removeElements(draft, &ScenarioDraft::settings, 1, reproduces) || hasShrunk;
    }
    return draft;
}

} // namespace kb
