// What a *_mutator.cpp defines: a change that keeps the form of its target's input. It takes the
// place of half of libFuzzer's own mutations.
#pragma once

#include "sim/random.h"

#include <string>

namespace kb {

[[gnu::weak]] void mutate(std::string& input, size_t place, Random& random);

} // namespace kb
