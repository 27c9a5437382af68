// A key of a file or a command line as people read it: "rear_bias" as "Rear bias".
#pragma once

#include "shell/text.h"

namespace kb {

inline QString asTitle(std::string_view key)
{
    const QString words = toQt(key).replace('_', ' ');
    return words.left(1).toUpper() + words.mid(1);
}

} // namespace kb
