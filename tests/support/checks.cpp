#include "support/checks.h"

namespace kb {

QString sourcePath(const QString& relative)
{
    return KB_SOURCE_DIR "/" + relative;
}

} // namespace kb
