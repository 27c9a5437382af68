// Finds the value of one parameter that gives a wanted handling figure.
#pragma once

#include "handling/handling.h"

#include <string>

namespace kb {

struct Aim {
    Manoeuvre manoeuvre;
    float wanted;
    size_t parameter;
};

struct AimResult {
    std::optional<float> value; // none if no value in the range comes within 1%
    std::string explanation;
};

// Of several values that would do, the one nearest the present.
AimResult aimFor(const Aim& aim, const Tuning& tuning);

// Those that are worth offering, as they act on a lone kart.
bool affectsHandling(const Parameter& parameter);

} // namespace kb
