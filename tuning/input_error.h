// The error for anything that a user gave us and we cannot use. Its text is shown as it is.
#pragma once

#include <stdexcept>

namespace kb {

class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace kb
